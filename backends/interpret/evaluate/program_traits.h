#pragma once

// What can be told of a program without planning it.

#include "compiler/ir/walk.h"

namespace parlance::interpret {

template <typename Node>
[[nodiscard]] bool has_statement(const ir::Program& program) {
  bool found = false;
  ir::for_each_statement(
      program, [&](const ir::Statement& statement) { found = found || std::holds_alternative<Node>(statement.node); });
  return found;
}

[[nodiscard]] bool has_asynchronous_collective(const ir::Program& program);

/// It awaits by name or has an asynchronous collective, so it does not number its buffers as language 1.5 does.
[[nodiscard]] bool prefers_idle_buffers(const ir::Program& program);

/// The statement itself may make tasks meet, whatever is inside it.
[[nodiscard]] bool may_be_collective(const ir::Statement& statement);

/// Its operands mention one of its task variables. Not for a collective.
[[nodiscard]] bool operands_vary_by_task(const ir::Statement& statement);

}  // namespace parlance::interpret
