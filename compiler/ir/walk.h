#pragma once

// Read-only walks over the IR.

#include <functional>

#include "compiler/ir/program.h"

namespace parlance::ir {

/// In source order, each statement before those inside it.
void for_each_statement(const Block& block, const std::function<void(const Statement&)>& visit);
void for_each_statement(const Program& program, const std::function<void(const Statement&)>& visit);

}  // namespace parlance::ir
