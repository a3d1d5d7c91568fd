#pragma once

// A simulation's tables and verdicts, in the forms that those of a real run have.

#include <vector>

#include "backends/interpret/command/logbook.h"
#include "tools/results/assessment.h"

namespace parlance::cli {

/// They have only their processors and tables.
[[nodiscard]] std::vector<results::Log> as_logs(const interpret::Logbook& logbook);

[[nodiscard]] results::Assessment assessment_of(const interpret::Logbook& logbook);

}  // namespace parlance::cli
