#pragma once

// Loops that repeat until the median of a column is known.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/log/entry.h"
#include "runtime/values/kinds.h"

namespace parlance::log {

/// Of `count` sorted values, those numbered r and count + 1 - r, from 1, enclose the true median with a probability of
/// at least 95%, whatever the distribution. This is the largest such r, or 0 below six values.
[[nodiscard]] std::size_t median_interval_rank(std::size_t count);

/// How far the further end of that interval lies from the median, as a percentage of the median. Infinite without one.
[[nodiscard]] double median_uncertainty(std::vector<double> values);

/// A processor's uncertainty, in a form whose minimum over the processors is that of the least certain.
using Vote = Int;

/// Of a processor that has logged nothing in the loop.
inline constexpr Vote kAbstention = 1;

[[nodiscard]] Vote vote_on(std::vector<double> values);

/// After how many iterations in all the next test comes: 32, 64, 128 and so on, and at the limit.
[[nodiscard]] Int next_test(Int iterations_done, Int limit);

/// Whether the least vote ends the loop before its limit. If nobody has logged a value, nobody will.
[[nodiscard]] bool ends_loop(Vote least, double percent);

/// One execution of a loop, which is over.
struct UntilEnd {
  SiteId site = 0;
  Site position;
  std::string_view heading;
  double percent = 0;
  Int iterations = 0;
  Vote least = kAbstention;  ///< at the last test
};

struct UntilRun {
  Int number = 0;  ///< from 1
  Int iterations = 0;
  bool met = false;
  double percent = 0;
  std::optional<double> uncertainty;  ///< absent if nothing was logged
};

/// All executions of a loop.
struct UntilLoop {
  /// So many are listed, and as many again of the later ones that miss their bound.
  static constexpr Int kListedRuns = 64;

  std::string heading;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  Int runs = 0;
  Int runs_met = 0;
  Int iterations = 0;
  std::vector<UntilRun> listed;
};

class UntilLoops {
 public:
  void note(const UntilEnd& end);

  /// In the order of the source.
  [[nodiscard]] std::vector<UntilLoop> all() const;
  [[nodiscard]] Entries entries() const;

 private:
  std::map<SiteId, UntilLoop> loops_;
};

/// `64 iterations; bound met; wanted 2 percent; known to 1.25 percent`
[[nodiscard]] std::string run_text(const UntilRun& run);

}  // namespace parlance::log
