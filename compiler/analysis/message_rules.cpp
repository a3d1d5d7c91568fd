#include "compiler/analysis/message_rules.h"

#include <fmt/core.h>

#include "compiler/analysis/literals.h"

namespace parlance::analysis {
namespace {

using syntax::TokenType;

bool verifies(const std::optional<syntax::HandlingClause>& handling) {
  return handling && handling->verification && !handling->without;
}

bool is_empty(const syntax::Changes& changes) {
  const syntax::Attributes& written = changes.attributes;
  return !changes.timing && !changes.has_article && !written.reuse && !written.alignment && !written.handling &&
         !written.tag && !written.place && written.names.empty();
}

std::optional<Int> literal_count(const syntax::Count& count) {
  if (!count.value) {
    return 1;
  }
  const std::optional<Constant> constant = fold(unwrap(*count.value));
  return constant ? constant->integer : std::nullopt;
}

/// Returns whether the operands have a type that can be reduced.
bool check_operands(const syntax::Operands& operands, source::Reporter& reporter) {
  if (!operands.elements) {
    return false;
  }
  const syntax::Token& type = operands.elements->type;
  if (element_of(type.type)) {
    return true;
  }
  reporter.report(source::kBadReduction, type.span, fmt::format("{} cannot be reduced", reporter.quote(type.span)))
      .fix("write 'integers', 'floats', 'doubles' or 'bytes'");
  return false;
}

void check_both_verify(const std::optional<syntax::HandlingClause>& sent,
                       const std::optional<syntax::HandlingClause>& received, source::Reporter& reporter) {
  if (received && verifies(received) != verifies(sent)) {
    reporter
        .report(source::kOneSidedVerification, received->span,
                fmt::format("only the {} has verification, which needs both sides",
                            verifies(received) ? "receiver" : "sender"))
        .fix("write 'with verification' for the sender alone: the receiver then does the same");
  }
}

}  // namespace

std::optional<Element> element_of(TokenType type) {
  switch (type) {
    case TokenType::kInteger: return Element::kInteger;
    case TokenType::kDoubleword:
    case TokenType::kDoubles: return Element::kDouble;
    case TokenType::kFloats: return Element::kFloat;
    case TokenType::kByte: return Element::kByte;
    default: return std::nullopt;
  }
}

void check_rules(const syntax::Send& send, source::Reporter& reporter) {
  if (!send.changes) {
    return;
  }
  const syntax::Changes& changes = *send.changes;
  if (send.unsuspecting) {
    reporter
        .report(source::kBadReceiverClause, changes.span,
                "'who receives it' describes a receive, but 'unsuspecting' tasks post none")
        .fix("leave out one of the two")
        .label(send.unsuspecting->span, "they are called unsuspecting here");
  } else if (is_empty(changes)) {
    reporter
        .report(source::kBadReceiverClause, changes.span,
                "'who receives it' must say what the receiver does differently")
        .fix("leave it out, or add something such as 'asynchronously' or 'into buffer 1'");
  } else {
    check_both_verify(send.message.attributes.handling, changes.attributes.handling, reporter);
  }
}

void check_rules(const syntax::Reduce& reduce, source::Reporter& reporter) {
  if (reduce.operators.size() > 1) {
    reporter.report(source::kMisplacedClause, reduce.operators[1].span, "a reduction has only one operator")
        .fix("leave out one of the two, or write two reductions")
        .label(reduce.operators[0].span, "the first is here");
  }
  if (reduce.result) {
    check_both_verify(reduce.input.attributes.handling, reduce.result->attributes.handling, reporter);
  }
  const bool has_input_type = check_operands(reduce.input, reporter);
  if (!reduce.result || !check_operands(*reduce.result, reporter) || !has_input_type) {
    return;
  }
  const syntax::Elements& input = *reduce.input.elements;
  const syntax::Elements& result = *reduce.result->elements;
  if (element_of(input.type.type) != element_of(result.type.type)) {
    reporter
        .report(source::kBadReduction, result.type.span,
                fmt::format("{} cannot be reduced to {}", reporter.quote(input.type.span),
                            reporter.quote(result.type.span)))
        .fix("use the same type on both sides");
  }
  const std::optional<Int> input_count = literal_count(input.count);
  const std::optional<Int> result_count = literal_count(result.count);
  if (input_count && result_count && *input_count != *result_count) {
    reporter
        .report(source::kBadReduction, result.count.span,
                fmt::format("a reduction works element by element, so the count {} cannot become {}", *input_count,
                            *result_count))
        .fix("use the same count on both sides");
  }
}

}  // namespace parlance::analysis
