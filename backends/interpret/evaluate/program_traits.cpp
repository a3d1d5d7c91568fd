#include "backends/interpret/evaluate/program_traits.h"

namespace parlance::interpret {
namespace {

template <typename Node>
concept IsCollective = requires(Node node) { node.group_key; };

bool is_asynchronous_collective(const ir::Statement& statement) {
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

bool has_asynchronous_collective(const ir::Program& program) {
  bool found = false;
  ir::for_each_statement(
      program, [&](const ir::Statement& statement) { found = found || is_asynchronous_collective(statement); });
  return found;
}

bool prefers_idle_buffers(const ir::Program& program) {
  bool found = false;
  ir::for_each_statement(program, [&](const ir::Statement& statement) {
    const auto* await = std::get_if<ir::Await>(&statement.node);
    found = found || (await != nullptr && await->name != kUnnamed) || is_asynchronous_collective(statement);
  });
  return found;
}

bool may_be_collective(const ir::Statement& statement) {
  const auto* loop = std::get_if<ir::Repeat>(&statement.node);
  return (loop != nullptr && loop->synchronize) || std::holds_alternative<ir::TimedLoop>(statement.node) ||
         std::holds_alternative<ir::RepeatUntilKnown>(statement.node) ||
         std::visit([]<typename Node>(const Node&) { return IsCollective<Node>; }, statement.node);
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
