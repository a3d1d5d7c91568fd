#pragma once

#include <optional>
#include <vector>

#include "runtime/plan/ledger.h"
#include "runtime/plan/needs.h"
#include "runtime/plan/recorder.h"

namespace parlance::plan {

/// All that one iteration can hand on to the planning of the next. If it is unchanged, the next is identical.
struct Carried {
  std::uint64_t private_draws = 0;
  std::uint64_t shared_draws = 0;
  Int unique_bytes = 0;
  Int pending = 0;
  std::uint64_t pending_digest = 0;  ///< of their kinds and names
  Mapping mapping;

  bool operator==(const Carried&) const = default;
};

/// Where a plan and the sums over it are kept.
struct Books {
  Recorder& recorder;
  Traffic& traffic;
  Ledger& ledger;
};

/// One phase of a counted loop, warm-up or measured: plans iterations until they repeat, then stores one for the rest.
class FoldingLoop {
 public:
  FoldingLoop(SiteId site, Int count) : site_(site), remaining_(count) {}

  /// Ends the iteration in progress, if any. True if the body is to be planned once more.
  /// `held_buffers` is carried too, but a pipeline may take several iterations to come round to the same buffers.
  bool advance(const Carried& now, std::uint64_t held_buffers, const Books& books);

 private:
  /// Iterations that may turn out to repeat as a whole; nearly always one.
  struct Span {
    Carried carried;
    std::uint64_t held_buffers = 0;
    Traffic traffic;
    Step step_before = 0;
    Recorder::Position start;
    Int iterations = 1;
  };

  /// Returns how many times more the span is done.
  Int fold(const Books& books);

  SiteId site_;
  Int remaining_;
  Int planned_ = 0;
  Int longest_span_ = 1;  ///< doubles whenever the buffers have not come round within it
  Int renumbered_ = 0;    ///< spans that were given the step numbers of the one before
  bool holds_ = false;
  std::optional<Span> span_;
};

}  // namespace parlance::plan
