#include "compiler/ir/solver.h"

#include <algorithm>
#include <optional>

#include "compiler/ir/walk.h"
#include "runtime/values/overloaded.h"

namespace parlance::ir {
namespace {

Relation mirrored(Relation relation) {
  switch (relation) {
    case Relation::kLess: return Relation::kGreater;
    case Relation::kGreater: return Relation::kLess;
    case Relation::kAtMost: return Relation::kAtLeast;
    case Relation::kAtLeast: return Relation::kAtMost;
    default: return relation;
  }
}

class Solver {
 public:
  explicit Solver(VariableId variable) : variable_(variable) {}

  Solution solve(const Condition& condition) {
    Part whole = part_of(condition);
    solution_.rule = std::move(whole.rule);
    solution_.exact = whole.exact;
    return std::move(solution_);
  }

 private:
  struct Part {
    Rule rule;
    bool exact = false;
  };

  template <typename Node>
  [[nodiscard]] bool is_fixed(const Node& node) const {
    return !Uses(node).mentions(variable_);
  }

  [[nodiscard]] bool is_variable(const Expression& expression) const {
    const auto* use = std::get_if<VariableUse>(&expression.node);
    return use != nullptr && use->id == variable_;
  }

  /// `side relation other`, where only `side` may mention the variable.
  [[nodiscard]] std::optional<Rule> isolate(const Expression& side, Relation relation, const Expression& other) const {
    if (!is_fixed(other)) {
      return std::nullopt;
    }
    if (is_variable(side)) {
      return Rule{.kind = Rule::kCompared, .relation = relation, .operand = &other};
    }
    const auto* chain = std::get_if<Chain>(&side.node);
    if (relation != Relation::kEqual || chain == nullptr || chain->operands.size() != 2 ||
        !is_variable(chain->operands[0]) || !is_fixed(chain->operands[1]) ||
        (chain->operators[0] != BinaryOperator::kModulo && chain->operators[0] != BinaryOperator::kDivide)) {
      return std::nullopt;
    }
    return Rule{.kind = chain->operators[0] == BinaryOperator::kModulo ? Rule::kRemainder : Rule::kQuotient,
                .operand = &other,
                .second = &chain->operands[1]};
  }

  [[nodiscard]] std::optional<Rule> rule_for(const Comparison& test) const {
    const auto direct =
        test.relation == Relation::kDivides ? std::nullopt : isolate(test.left, test.relation, test.right);
    return direct ? direct : isolate(test.right, mirrored(test.relation), test.left);
  }

  [[nodiscard]] std::optional<Rule> rule_for(const Parity& test) const {
    return is_variable(test.value) ? std::optional(Rule{.kind = test.odd ? Rule::kOdd : Rule::kEven}) : std::nullopt;
  }

  [[nodiscard]] std::optional<Rule> rule_for(const Membership& test) const {
    if (test.negated || !is_variable(test.value) || !is_fixed(test.ranges)) {
      return std::nullopt;
    }
    return Rule{.kind = Rule::kAmong, .ranges = &test.ranges};
  }

  [[nodiscard]] std::optional<Rule> rule_for(const Between& test) const {
    if (test.negated || !is_variable(test.value) || !is_fixed(test.one_end) || !is_fixed(test.other_end)) {
      return std::nullopt;
    }
    return Rule{.kind = Rule::kBetween, .operand = &test.one_end, .second = &test.other_end};
  }

  Part part_of(const Condition& condition) {
    if (is_fixed(condition)) {
      return {{.kind = Rule::kIf, .guard = &condition}, true};
    }
    return std::visit(Overloaded{[&](const Junction& junction) { return part_of(junction); },
                                 [&](const auto& test) {
                                   const std::optional<Rule> rule = rule_for(test);
                                   return Part{rule.value_or(Rule()), rule.has_value()};
                                 }},
                      condition.node);
  }

  Part part_of(const Junction& junction) {
    Part whole{{.kind = junction.needs_all ? Rule::kAllOf : Rule::kAnyOf}, true};
    for (const Condition& condition : junction.parts) {
      Part part = part_of(condition);
      if (part.rule.kind == Rule::kEverybody && !junction.needs_all) {
        return {};
      }
      whole.exact = whole.exact && part.exact;
      if (part.rule.kind != Rule::kEverybody) {
        whole.rule.parts.push_back(std::move(part.rule));
      }
      // A later part must not spare a task from a test that could fail on it.
      if (junction.needs_all && !part.exact && &condition != &junction.parts.back() && !cannot_fail(condition)) {
        break;
      }
    }
    return whole.rule.parts.empty() ? Part() : whole;
  }

  bool cannot_fail(const Condition& condition) {
    return std::visit(
        Overloaded{
            [&](const Comparison& test) {
              return (test.relation == Relation::kDivides ? is_safe_divisor(test.left) : cannot_fail(test.left)) &&
                     cannot_fail(test.right);
            },
            [&](const Parity& test) { return cannot_fail(test.value); },
            [&](const Junction& junction) {
              return std::ranges::all_of(junction.parts, [&](const Condition& part) { return cannot_fail(part); });
            },
            [](const auto&) { return false; },
        },
        condition.node);
  }

  bool is_safe_divisor(const Expression& divisor) {
    if (is_fixed(divisor)) {
      solution_.divisors.push_back(&divisor);
      return true;
    }
    return false;
  }

  bool cannot_fail(const Expression& expression) {
    if (is_fixed(expression)) {
      solution_.operands.push_back(&expression);
      return true;
    }
    const auto* chain = std::get_if<Chain>(&expression.node);
    if (chain == nullptr) {
      return is_variable(expression);
    }
    for (std::size_t i = 0; i < chain->operators.size(); ++i) {
      using enum BinaryOperator;
      const BinaryOperator op = chain->operators[i];
      const Expression& right = chain->operands[i + 1];
      if (op == kPower || op == kShiftLeft || op == kShiftRight ||
          !(op == kDivide || op == kModulo ? is_safe_divisor(right) : cannot_fail(right))) {
        return false;
      }
    }
    return cannot_fail(chain->operands[0]);
  }

  VariableId variable_;
  Solution solution_;
};

}  // namespace

Solution solve(const Condition& condition, VariableId variable) { return Solver(variable).solve(condition); }

}  // namespace parlance::ir
