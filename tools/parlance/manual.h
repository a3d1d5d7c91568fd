#pragma once

#include <vector>

#include "tools/manual/command.h"
#include "tools/parlance/subcommand.h"

namespace parlance::cli {

[[nodiscard]] manual::Command describe(const std::vector<Subcommand>& commands);

}  // namespace parlance::cli
