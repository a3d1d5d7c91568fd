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
         !written.tag && !written.place;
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
  if (verifies(operands.attributes.handling)) {
    reporter.report(source::kBadReduction, operands.attributes.handling->span, "a reduction cannot have verification")
        .fix("leave it out, or write 'with data touching'");
  }
  if (!operands.elements) {
    return false;
  }
  const syntax::Token& type = operands.elements->type;
  if (type.type == TokenType::kInteger || type.type == TokenType::kDoubleword) {
    return true;
  }
  reporter.report(source::kBadReduction, type.span, fmt::format("{} cannot be reduced", reporter.quote(type.span)))
      .fix("write 'integers' or 'doublewords'");
  return false;
}

}  // namespace

void check_rules(const syntax::Send& send, source::Reporter& reporter) {
  if (!send.changes) {
    return;
  }
  const syntax::Changes& changes = *send.changes;
  const auto& handling = changes.attributes.handling;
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
  } else if (handling && verifies(handling) != verifies(send.message.attributes.handling)) {
    reporter
        .report(source::kOneSidedVerification, handling->span,
                fmt::format("only the {} has verification, which needs both sides",
                            verifies(handling) ? "receiver" : "sender"))
        .fix("write 'with verification' for the sender alone: the receiver then does the same");
  }
}

void check_rules(const syntax::Multicast& multicast, source::Reporter& reporter) {
  if (const auto& timing = multicast.message.timing; timing && timing->type == TokenType::kAsynchronously) {
    reporter.report(source::kUnsupported, timing->span, "an asynchronous multicast is not supported")
        .fix(fmt::format("leave out {}, or use 'sends'", reporter.quote(timing->span)));
  }
}

void check_rules(const syntax::Reduce& reduce, source::Reporter& reporter) {
  const bool has_input_type = check_operands(reduce.input, reporter);
  if (!reduce.result || !check_operands(*reduce.result, reporter) || !has_input_type) {
    return;
  }
  const syntax::Elements& input = *reduce.input.elements;
  const syntax::Elements& result = *reduce.result->elements;
  if (input.type.type != result.type.type) {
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
