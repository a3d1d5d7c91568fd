#include "compiler/ir/walk.h"

namespace parlance::ir {

void for_each_statement(const Block& block, const std::function<void(const Statement&)>& visit) {
  for (const Statement& statement : block) {
    visit(statement);
    std::visit(
        [&](const auto& node) {
          if constexpr (requires { node.body; }) {
            for_each_statement(node.body, visit);
          } else if constexpr (requires { node.otherwise; }) {
            for_each_statement(node.then, visit);
            for_each_statement(node.otherwise, visit);
          }
        },
        statement.node);
  }
}

void for_each_statement(const Program& program, const std::function<void(const Statement&)>& visit) {
  for (const Sentence& sentence : program.sentences) {
    for_each_statement(sentence.body, visit);
  }
}

}  // namespace parlance::ir
