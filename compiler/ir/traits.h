#pragma once

// What every backend must see alike in a whole program.

#include "compiler/ir/walk.h"

namespace parlance::ir {

template <typename Node>
concept IsCollective = requires(Node node) { node.group_key; };

template <typename Node>
[[nodiscard]] bool has_statement(const Program& program) {
  bool found = false;
  for_each_statement(
      program, [&](const Statement& statement) { found = found || std::holds_alternative<Node>(statement.node); });
  return found;
}

[[nodiscard]] bool has_asynchronous_collective(const Program& program);

/// It awaits by name or has an asynchronous collective, so it does not number its buffers as language 1.5 does.
[[nodiscard]] bool prefers_idle_buffers(const Program& program);

}  // namespace parlance::ir
