#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "runtime/log/across.h"
#include "runtime/log/expectation.h"
#include "runtime/log/verdict.h"

namespace parlance::log {

/// One processor's expectations. It keeps values only for a statistic that needs them all, and cells only until they
/// have been compared across tasks. Whatever throws, throws ErrorAt.
class Judge {
 public:
  /// The specs must outlive it.
  explicit Judge(std::span<const ExpectationSpec> specs = {});
  Judge(Judge&&) noexcept;
  Judge& operator=(Judge&&) noexcept;
  ~Judge();

  void gather(std::uint32_t id, const Observation& observation);

  [[nodiscard]] bool has_reached(std::uint32_t id) const { return id < dockets_.size() && dockets_[id]; }

  /// Judges the statistics of what has been gathered since the last call, unless they wait for other processors'.
  void compute_aggregates();

  /// The cells that wait.
  [[nodiscard]] std::vector<double> waiting_cells(std::uint32_t id) const;
  void judge_across(const References& references);

  /// Merges this processor's findings into those of lower ones, which start as blank_verdicts().
  void add_to(std::span<Verdict> verdicts, Int processor, const HostOf& host_of) const;

 private:
  class Docket;

  std::span<const ExpectationSpec> specs_;
  std::vector<std::unique_ptr<Docket>> dockets_;  ///< by id; null until reached
};

}  // namespace parlance::log
