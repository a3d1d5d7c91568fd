#include "compiler/ir/lower_expressions.h"

#include <cmath>

#include "compiler/analysis/calls.h"
#include "compiler/analysis/literals.h"
#include "compiler/ir/vocabulary.h"
#include "runtime/values/overloaded.h"

namespace parlance::ir {
namespace {

using syntax::TokenType;

std::optional<Int> integer_of(const Expression& expression) {
  const auto* number = std::get_if<Literal>(&expression.node);
  return number == nullptr ? std::nullopt : number->integer;
}

Shared<Expression> share(Expression expression) { return std::make_shared<const Expression>(std::move(expression)); }

void add_default_arguments(Call& call) {
  std::vector<Expression>& arguments = call.arguments;
  const bool takes_child = call.function == Function::kTreeChild || call.function == Function::kKnomialChild;
  const bool is_knomial = call.function == Function::kKnomialParent || call.function == Function::kKnomialChild ||
                          call.function == Function::kKnomialChildren;
  const std::size_t required = takes_child ? 2 : 1;
  if ((is_knomial || takes_child || call.function == Function::kTreeParent) && arguments.size() == required) {
    arguments.push_back(literal(2));
  }
  if (is_knomial && arguments.size() == required + 1) {
    arguments.push_back({Fact::kNumTasks});
  }
}

}  // namespace

Expression literal(Int value) { return {Literal{value, static_cast<double>(value), std::to_string(value)}}; }

Expression binary(Expression left, BinaryOperator op, Expression right) {
  Chain chain{.operators = {op}};
  chain.operands.push_back(std::move(left));
  chain.operands.push_back(std::move(right));
  return {std::move(chain)};
}

Expression bytes_in(TokenType unit) {
  return unit == TokenType::kPage ? Expression{Fact::kPageSize} : literal(vocabulary::bytes(unit));
}

Expression ExpressionLowerer::bytes(const syntax::Quantity& size) {
  const TokenType unit = size.unit.type;
  if (!size.amount) {
    return bytes_in(unit);
  }
  Expression amount = lower(*size.amount);
  const std::optional<Int> known = integer_of(amount);
  if (unit == TokenType::kByte) {
    return amount;
  }
  if (unit == TokenType::kBit) {
    return known >= 0 ? literal(*known / 8 + (*known % 8 == 0 ? 0 : 1))
                      : Expression{Call{Function::kBytesForBits, {std::move(amount)}}};
  }
  Expression factor = bytes_in(unit);
  Int product = 0;
  if (known && integer_of(factor) && !__builtin_mul_overflow(*known, *integer_of(factor), &product)) {
    return literal(product);
  }
  return binary(std::move(amount), BinaryOperator::kMultiply, std::move(factor));
}

Duration ExpressionLowerer::duration(const syntax::Quantity& time) {
  Expression amount = lower(*time.amount);
  const Int unit = vocabulary::nanoseconds(time.unit.type);
  if (!resolution_.fractional_durations.contains(&time)) {
    return {std::move(amount), unit};
  }
  constexpr double kSurelyFits = 9e18;
  if (const auto* number = std::get_if<Literal>(&amount.node)) {
    if (const double nanoseconds = number->real * static_cast<double>(unit); std::abs(nanoseconds) < kSurelyFits) {
      return {literal(std::llround(nanoseconds)), 1};
    }
  }
  return {{Call{Function::kReal, {binary(std::move(amount), BinaryOperator::kMultiply, literal(unit))}}}, 1};
}

Expression ExpressionLowerer::lower(const syntax::Expression& expression) {
  const analysis::Unwrapped unwrapped = analysis::unwrap(expression);
  if (auto constant = analysis::fold(unwrapped)) {
    return {Literal{constant->integer, constant->real, std::move(constant->text)}};
  }
  Expression lowered = lower_core(*unwrapped.core);
  for (const TokenType prefix : unwrapped.prefixes) {
    lowered = {Unary{prefix == TokenType::kNot ? UnaryOperator::kComplement : UnaryOperator::kNegate,
                     share(std::move(lowered))}};
  }
  return lowered;
}

Expression ExpressionLowerer::lower_core(const syntax::Expression& expression) {
  return std::visit(Overloaded{
                        // These three never are the core of what does not fold, but each has its plain meaning.
                        [&](const syntax::Number&) { return lower(expression); },
                        [&](const syntax::Parenthesized&) { return lower(expression); },
                        [&](const syntax::Prefixed&) { return lower(expression); },
                        [](const syntax::MyTask&) { return Expression{Fact::kMyTask}; },
                        [this](const auto& node) { return this->lower(node); },
                    },
                    expression.node);
}

Expression ExpressionLowerer::lower(const syntax::Name& name) const {
  return std::visit(Overloaded{
                        [](analysis::VariableId id) { return Expression{VariableUse{id}}; },
                        [](analysis::NumTasks) { return Expression{Fact::kNumTasks}; },
                        [](Counter counter) { return Expression{counter}; },
                        [](analysis::Zero) { return literal(0); },
                    },
                    resolution_.uses.at(&name));
}

Expression ExpressionLowerer::lower(const syntax::Operation& operation) {
  Chain chain{.operands = lower(operation.operands)};
  for (const syntax::Token& sign : operation.operators) {
    chain.operators.push_back(vocabulary::binary_operator(sign.type));
  }
  return {std::move(chain)};
}

Expression ExpressionLowerer::lower(const syntax::Call& call) {
  program_.uses_randomness = program_.uses_randomness || analysis::is_random(call.function.type);
  Call lowered{vocabulary::function(call.function.type), lower(call.arguments)};
  program_.uses_nodes =
      program_.uses_nodes || lowered.function == Function::kNodeOf || lowered.function == Function::kNodeCount;
  add_default_arguments(lowered);
  return {std::move(lowered)};
}

Expression ExpressionLowerer::lower(const syntax::MeshCall& call) {
  MeshCall lowered{.function = vocabulary::mesh_function(call.function.type)};
  // Sides and offsets after the third are ignored.
  const std::size_t axes = lowered.wraps.size();
  for (std::size_t axis = 0; axis < axes; ++axis) {
    const bool is_given = axis < call.sides.size();
    lowered.wraps[axis] = is_given && call.wraps[axis];
    lowered.arguments.push_back(is_given ? lower(call.sides[axis]) : literal(1));
  }
  const std::size_t count = lowered.function == MeshFunction::kNeighbor ? 1 + axes : 2;
  for (std::size_t i = 0; i < count; ++i) {
    lowered.arguments.push_back(i < call.arguments.size() ? lower(call.arguments[i]) : literal(0));
  }
  return {std::move(lowered)};
}

Expression ExpressionLowerer::lower(const syntax::FileCall& call) {
  const bool is_static = call.function.type == TokenType::kStaticFileData;
  const std::string& path = call.strings.front().value;
  if (is_static && static_files_.insert(path).second) {
    program_.static_files.push_back(path);
  }
  const auto number = [&](std::size_t i) {
    return share(i < call.numbers.size() ? lower(call.numbers[i]) : literal(1));
  };
  return {FileCall{.is_static = is_static,
                   .path = path,
                   .column = number(0),
                   .row = number(1),
                   .column_separators = call.strings.size() > 1 ? call.strings[1].value : " \t",
                   .row_separators = call.strings.size() > 2 ? call.strings[2].value : "\n"}};
}

Expression ExpressionLowerer::lower(const syntax::Conditional& conditional) {
  return {Choice{lower(conditional.conditions), lower(conditional.arms)}};
}

Condition ExpressionLowerer::lower(const syntax::Condition& condition) {
  return std::visit(
      Overloaded{
          [&](const syntax::Comparison& test) {
            return Condition{Comparison{vocabulary::relation(test.relation.type), lower(test.left), lower(test.right)}};
          },
          [&](const syntax::Parity& test) { return Condition{Parity{test.odd, lower(test.value)}}; },
          [&](const syntax::Membership& test) { return lower(test); },
          [&](const syntax::Junction& junction) {
            return Condition{Junction{junction.needs_all, lower(junction.parts)}};
          },
          [&](const syntax::ParenthesizedCondition& parenthesized) { return lower(*parenthesized.inner); },
      },
      condition.node);
}

Condition ExpressionLowerer::lower(const syntax::Membership& membership) {
  if (const auto* ranges = std::get_if<std::vector<syntax::Range>>(&membership.set)) {
    return {Membership{membership.negated, lower(membership.value), lower(*ranges)}};
  }
  const syntax::Interval& interval = *std::get<syntax::Box<syntax::Interval>>(membership.set);
  return {Between{membership.negated, lower(membership.value), lower(interval.first), lower(interval.last)}};
}

Range ExpressionLowerer::lower(const syntax::Range& range) {
  if (const auto* sequence = std::get_if<syntax::Sequence>(&range.node)) {
    return {Sequence{lower(sequence->terms), lower_if_any(sequence->bound)}};
  }
  const auto& comprehension = std::get<syntax::Comprehension>(range.node);
  Comprehension lowered{.value = lower(*comprehension.value), .filter = lower_if_any(comprehension.filter)};
  for (const syntax::Generator& generator : comprehension.generators) {
    lowered.generators.push_back({bound_by(generator.variable), lower(generator.ranges)});
  }
  return {std::move(lowered)};
}

}  // namespace parlance::ir
