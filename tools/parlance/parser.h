#pragma once

#include <string>
#include <vector>

#include "tools/parlance/subcommand.h"

namespace parlance::cli {

inline constexpr const char* kPurpose = "network tests written as pseudocode for all tasks at once";

/// Fills in the variables of the command that `words` name, and returns it; or prints the help or the version that
/// they ask for, and returns null. Throws UsageError.
[[nodiscard]] const Subcommand* parse(const std::vector<Subcommand>& commands, const std::vector<std::string>& words);

}  // namespace parlance::cli
