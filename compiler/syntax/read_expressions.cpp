#include "compiler/source/spelling.h"
#include "compiler/syntax/strings.h"
#include "compiler/syntax/tree_reader.h"

namespace parlance::syntax {

Name TreeReader::name(antlr4::Token* word) const {
  return {token(word).span, source::to_lower(file_.text(token(word).span))};
}

String TreeReader::string(antlr4::Token* quoted) const {
  return {token(quoted).span, unescape(file_.text(token(quoted).span))};
}

Expression TreeReader::read(Rules::ValueContext* rule) {
  if (rule->guards.empty()) {
    return read(rule->arms.front());
  }
  return {span(rule), Conditional{read_all(rule->arms), read_all(rule->guards)}};
}

template <typename Context>
Expression TreeReader::read_operation(Context* rule) {
  if (rule->signs.empty()) {
    return read(rule->terms.front());
  }
  Operation operation{.operands = read_all(rule->terms)};
  for (antlr4::Token* sign : rule->signs) {
    operation.operators.push_back(token(sign));
  }
  return {span(rule), std::move(operation)};
}

Expression TreeReader::read(Rules::TotalContext* rule) { return read_operation(rule); }

Expression TreeReader::read(Rules::ProductContext* rule) { return read_operation(rule); }

Expression TreeReader::read(Rules::FactorContext* rule) {
  if (rule->prefix != nullptr) {
    return {span(rule), Prefixed{token(rule->prefix), box(rule->operand)}};
  }
  if (rule->power == nullptr) {
    return read_atom(rule);
  }
  Operation power{.operators = {token(rule->power)}};
  power.operands.push_back(read_atom(rule));
  power.operands.push_back(read(rule->operand));
  return {span(rule), std::move(power)};
}

Expression TreeReader::read_atom(Rules::FactorContext* rule) {
  if (rule->base != nullptr) {
    return read(rule->base);
  }
  const Token& leaf = token(rule->leaf);
  switch (leaf.type) {
    case TokenType::kNumber: return {leaf.span, Number{std::string(file_.text(leaf.span))}};
    case TokenType::kName: return {leaf.span, name(rule->leaf)};
    default: return {span(rule->leaf, rule->TASK()->getSymbol()), MyTask{}};
  }
}

Expression TreeReader::read(Rules::EnclosedContext* rule) {
  if (auto* inner = rule->value()) {
    return {span(rule), Parenthesized{box(inner)}};
  }
  if (auto* call = rule->call()) {
    auto* arguments = call->values();
    return {span(rule),
            Call{token(call->start), arguments == nullptr ? std::vector<Expression>() : read_all(arguments->list)}};
  }
  if (auto* call = rule->meshCall()) {
    return {span(rule), read(call)};
  }
  return {span(rule), read(rule->fileCall())};
}

MeshCall TreeReader::read(Rules::MeshCallContext* rule) {
  MeshCall call{.function = token(rule->start)};
  for (auto* side : rule->shape()->sides) {
    call.sides.push_back(read(side->value()));
    call.wraps.push_back(side->WRAP() != nullptr);
  }
  if (rule->offsets != nullptr) {
    call.arguments = read_all(rule->offsets->list);
    call.arguments.insert(call.arguments.begin(), read(rule->value()));
  } else if (rule->arguments != nullptr) {
    call.arguments = read_all(rule->arguments->list);
  }
  return call;
}

FileCall TreeReader::read(Rules::FileCallContext* rule) {
  FileCall call{.function = token(rule->start), .numbers = read_all(rule->numbers)};
  for (antlr4::Token* quoted : rule->strings) {
    call.strings.push_back(string(quoted));
  }
  return call;
}

Condition TreeReader::read(Rules::ConditionContext* rule) {
  if (rule->parts.size() == 1) {
    return read(rule->parts.front());
  }
  return {span(rule), Junction{.needs_all = false, .parts = read_all(rule->parts)}};
}

Condition TreeReader::read(Rules::ConjunctionContext* rule) {
  if (rule->parts.size() == 1) {
    return read(rule->parts.front());
  }
  return {span(rule), Junction{.needs_all = true, .parts = read_all(rule->parts)}};
}

Condition TreeReader::read(Rules::TestContext* rule) {
  if (rule->left == nullptr) {
    return {span(rule), ParenthesizedCondition{box(rule->enclosedCondition()->condition())}};
  }
  if (rule->relation != nullptr) {
    return {span(rule), Comparison{read(rule->left), token(rule->relation), read(rule->right)}};
  }
  if (rule->parity != nullptr) {
    return {span(rule), Parity{read(rule->left), token(rule->parity).type == TokenType::kOdd}};
  }
  Membership membership{.value = read(rule->left), .negated = rule->negated != nullptr};
  if (auto* ranges = rule->ranges()) {
    membership.set = read_all(ranges->list);
  } else {
    membership.set = box(rule->interval());
  }
  return {span(rule), std::move(membership)};
}

Interval TreeReader::read(Rules::IntervalContext* rule) { return {span(rule), read(rule->first), read(rule->last)}; }

Range TreeReader::read(Rules::RangeContext* rule) {
  if (rule->generators.empty()) {
    return {span(rule), Sequence{read_all(rule->terms), box(rule->bound)}};
  }
  return {span(rule), Comprehension{box(rule->terms.front()), read_all(rule->generators), box(rule->condition())}};
}

Generator TreeReader::read(Rules::GeneratorContext* rule) {
  return {span(rule), name(rule->name), read_all(rule->ranges()->list)};
}

}  // namespace parlance::syntax
