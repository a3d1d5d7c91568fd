#pragma once

#include <span>

#include "tools/logtools/common/tool.h"
#include "tools/manual/command.h"

namespace parlance::logtools {

[[nodiscard]] manual::Command describe(const Tool& tool, std::span<const OptionSpec> specs);

}  // namespace parlance::logtools
