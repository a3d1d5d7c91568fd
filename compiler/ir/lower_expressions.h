#pragma once

#include <unordered_set>

#include "compiler/analysis/resolution.h"
#include "compiler/ir/program.h"

namespace parlance::ir {

[[nodiscard]] Expression literal(Int value);
[[nodiscard]] Expression binary(Expression left, BinaryOperator op, Expression right);

/// Lowers values, conditions, ranges and units, and notes in the program the randomness and files that they use.
class ExpressionLowerer {
 public:
  ExpressionLowerer(const analysis::Resolution& resolution, Program& program)
      : resolution_(resolution), program_(program) {}

  Expression lower(const syntax::Expression& expression);
  Condition lower(const syntax::Condition& condition);
  Range lower(const syntax::Range& range);

  template <typename Node>
  auto lower(const std::vector<Node>& nodes) {
    std::vector<decltype(lower(nodes.front()))> lowered;
    lowered.reserve(nodes.size());
    for (const Node& node : nodes) {
      lowered.push_back(lower(node));
    }
    return lowered;
  }

  template <typename Node>
  auto lower_if_any(const syntax::Box<Node>& node) {
    return node ? std::optional(lower(*node)) : std::nullopt;
  }

  Expression bytes(const syntax::Quantity& size);
  Duration duration(const syntax::Quantity& time);

  /// The variable that `name` declares.
  [[nodiscard]] VariableId bound_by(const syntax::Name& name) const { return resolution_.bindings.at(&name); }

 private:
  Expression lower_core(const syntax::Expression& expression);
  [[nodiscard]] Expression lower(const syntax::Name& name) const;
  Expression lower(const syntax::Operation& operation);
  Expression lower(const syntax::Call& call);
  Expression lower(const syntax::MeshCall& call);
  Expression lower(const syntax::FileCall& call);
  Expression lower(const syntax::Conditional& conditional);
  Condition lower(const syntax::Membership& membership);

  const analysis::Resolution& resolution_;
  Program& program_;
  std::unordered_set<std::string> static_files_;
};

/// The size of one of a unit other than BIT.
[[nodiscard]] Expression bytes_in(syntax::TokenType unit);

}  // namespace parlance::ir
