#pragma once

// What can be told of a statement without planning it.

#include "compiler/ir/walk.h"

namespace parlance::interpret {

/// The statement itself may make tasks meet, whatever is inside it.
[[nodiscard]] bool may_be_collective(const ir::Statement& statement);

/// Its operands mention one of its task variables. Not for a collective.
[[nodiscard]] bool operands_vary_by_task(const ir::Statement& statement);

}  // namespace parlance::interpret
