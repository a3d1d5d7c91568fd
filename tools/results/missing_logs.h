#pragma once

#include "tools/results/runs.h"

namespace parlance::results {

/// Names the processors that should have written a log but have none in the run.
void warn_of_missing_logs(const Run& run, const Warn& warn);

}  // namespace parlance::results
