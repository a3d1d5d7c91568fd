#pragma once

#include "tools/results/faults.h"
#include "tools/results/log_reader.h"
#include "tools/results/processor_set.h"

namespace parlance::results {

/// Names the processors that should have written a log in the run of `log`, but are not present.
void warn_of_missing_logs(const Log& log, const ProcessorSet& present, const Warn& warn);

}  // namespace parlance::results
