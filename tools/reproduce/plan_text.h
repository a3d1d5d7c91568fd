#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "tools/reproduce/plan.h"
#include "tools/results/system_differences.h"

namespace parlance::reproduce {

/// How the machine that this runs on differs from the recorded one, in the keys that both have.
[[nodiscard]] std::vector<results::Difference> machine_differences(const results::Run& run);

/// What will be run, with what, and what will not be as it was.
[[nodiscard]] std::string summary_text(const Plan& plan, const std::vector<results::Difference>& differences);

/// A line for each launch.
[[nodiscard]] std::string commands_text(const Plan& plan);

/// A shell script that writes the files and runs the commands, after the summary as comments. If the plan may not run,
/// all of it is comments.
[[nodiscard]] std::string script_text(const Plan& plan, const std::string& summary);

/// The `plan` of gui-schemas/reproduction.schema.json.
[[nodiscard]] nlohmann::ordered_json plan_json(const Plan& plan, const std::vector<results::Difference>& differences);

}  // namespace parlance::reproduce
