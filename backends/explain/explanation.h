#pragma once

// Answers to "why is it slow?"

#include <optional>
#include <string>
#include <vector>

#include "backends/explain/link_loads.h"
#include "backends/interpret/interpreter.h"

namespace parlance::explain {

struct BusyLink {
  std::string name;
  Load load;
  std::vector<LineLoad> lines;
};

/// A source line's part in the critical path. The parts are those of `PathShare`.
struct PathLine {
  std::uint32_t line = 0;
  Time working = 0;
  Time overhead = 0;
  Time travelling = 0;
  Time queueing = 0;

  [[nodiscard]] Time total() const { return working + overhead + travelling + queueing; }
};

struct Contention {
  std::optional<Time> loggp_time;  ///< absent if there is no fair comparison
  std::string note;                ///< why not, or what else the difference holds
};

struct Explanation {
  Time time = 0;
  Int links_used = 0;
  std::vector<BusyLink> links;  ///< the busiest few
  Contention contention;
  std::vector<PathLine> path;  ///< the longest share first

  /// Of the run's time, which is 0 only if `part` is.
  [[nodiscard]] double share_of(double part) const { return time == 0 ? 0 : part / static_cast<double>(time); }
};

/// Of a run that finished, was heard by `loads` and found its critical path.
[[nodiscard]] Explanation explanation_of(const ir::Program& program, const interpret::Outcome& outcome,
                                         const LinkLoads& loads, Contention contention);

[[nodiscard]] std::string explanation_text(const Explanation& explanation, const source::SourceFile& file);

}  // namespace parlance::explain
