#pragma once

// What a run concluded: the verdicts of its expectations, and how its until loops ended.

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <vector>

#include "runtime/log/until.h"
#include "runtime/log/verdict.h"
#include "tools/results/log_reader.h"

namespace parlance::results {

struct Assessment {
  std::vector<log::Verdict> verdicts;
  std::vector<log::UntilLoop> until_loops;
};

/// Of one run's logs, in the order of their processors. If it did not end, the only verdicts are failures.
[[nodiscard]] Assessment assessment_of(std::span<const Log> logs);

/// Empty if there is nothing to say.
[[nodiscard]] std::string assessment_text(const Assessment& assessment);

/// Adds `expectations` and `until_loops`, where there are any.
void add_assessment(const Assessment& assessment, nlohmann::ordered_json& document);

}  // namespace parlance::results
