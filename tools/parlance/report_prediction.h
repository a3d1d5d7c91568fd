#pragma once

#include <string>

#include "tools/results/runs.h"

namespace parlance::cli {

inline constexpr double kPredictionSeconds = 60;

/// Throws UsageError for an unknown name, and Error for a bad file.
void check_machine(const std::string& machine);

/// Simulates a run's own source, options, seed and task count, and gives the logs of the same processors. The log is
/// someone else's, so that happens in a process of its own, within bounds on time and memory. Throws Error.
[[nodiscard]] results::Run predict(const results::Run& run, const std::string& machine, double time_limit_seconds,
                                   const results::Warn& warn);

}  // namespace parlance::cli
