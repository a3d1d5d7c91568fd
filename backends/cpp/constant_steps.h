#pragma once

#include <optional>
#include <string>

#include "compiler/ir/program.h"

namespace parlance::backends::cpp {

/// The statement as a row of plan::ConstantStep, if it is simple enough for one.
[[nodiscard]] std::optional<std::string> constant_step(const ir::Statement& statement);

}  // namespace parlance::backends::cpp
