#include "compiler/ir/traits.h"

namespace parlance::ir {
namespace {

bool is_asynchronous_collective(const Statement& statement) {
  return std::visit(
      []<typename Node>(const Node& node) {
        if constexpr (!IsCollective<Node>) {
          return false;
        } else if constexpr (requires { node.message; }) {
          return node.message.asynchronous;
        } else {
          return node.asynchronous;
        }
      },
      statement.node);
}

}  // namespace

bool has_asynchronous_collective(const Program& program) {
  bool found = false;
  for_each_statement(program,
                     [&](const Statement& statement) { found = found || is_asynchronous_collective(statement); });
  return found;
}

bool prefers_idle_buffers(const Program& program) {
  bool found = false;
  for_each_statement(program, [&](const Statement& statement) {
    const auto* await = std::get_if<Await>(&statement.node);
    found = found || (await != nullptr && await->name != kUnnamed) || is_asynchronous_collective(statement);
  });
  return found;
}

}  // namespace parlance::ir
