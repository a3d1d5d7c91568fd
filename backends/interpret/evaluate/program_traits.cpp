#include "backends/interpret/evaluate/program_traits.h"

#include "compiler/ir/traits.h"

namespace parlance::interpret {

bool may_be_collective(const ir::Statement& statement) {
  const auto* loop = std::get_if<ir::Repeat>(&statement.node);
  return (loop != nullptr && loop->synchronize) || std::holds_alternative<ir::TimedLoop>(statement.node) ||
         std::holds_alternative<ir::RepeatUntilKnown>(statement.node) ||
         std::visit([]<typename Node>(const Node&) { return ir::IsCollective<Node>; }, statement.node);
}

bool operands_vary_by_task(const ir::Statement& statement) {
  return std::visit(
      []<typename Node>(const Node& node) {
        if constexpr (requires { node.send; }) {
          const ir::Uses uses(node.send, node.receive);
          return uses.mentions(node.senders.variable) || uses.mentions(node.receivers.variable);
        } else if constexpr (requires { node.tasks; }) {
          ir::Statement operands{.node = node};
          std::get<Node>(operands.node).tasks = {};
          return ir::Uses(operands).mentions(node.tasks.variable);
        } else {
          return false;
        }
      },
      statement.node);
}

}  // namespace parlance::interpret
