#pragma once

#include <string>
#include <vector>

#include "tools/results/runs.h"

namespace parlance::results {

/// One line that tells a run from others: `latency.ncptl, 2 tasks, c_mpi, Fri Dec 25 10:20:42 2026`.
[[nodiscard]] std::string run_title(const Run& run);

/// A sentence for each way in which logs ended other than normally, naming the processors.
[[nodiscard]] std::vector<std::string> bad_endings(const Run& run);

/// Each distinct warning that the logs hold, naming the processors unless all have it.
[[nodiscard]] std::vector<std::string> logged_warnings(const Run& run);

}  // namespace parlance::results
