#include <fmt/core.h>

#include "compiler/source/reporter.h"
#include "compiler/syntax/slips.h"

namespace parlance::syntax::slips {
namespace {

using enum TokenType;

bool is_opening(TokenType type) {
  return type == kOpenBrace || type == kOpenParen || type == kOpenCondition || type == kOpenBracket;
}

bool is_closing(TokenType type) { return type == kCloseBrace || type == kCloseParen || type == kCloseBracket; }

TokenType closing_of(TokenType opening) {
  return opening == kOpenBrace ? kCloseBrace : opening == kOpenBracket ? kCloseBracket : kCloseParen;
}

/// The position of the innermost bracket that is open at the mistake.
std::optional<int> open_bracket(const Mistake& mistake) {
  int depth = 0;
  for (int position = -1; position >= mistake.first(); --position) {
    depth += is_closing(mistake.type(position)) ? 1 : is_opening(mistake.type(position)) ? -1 : 0;
    if (depth < 0) {
      return position;
    }
  }
  return std::nullopt;
}

/// Whether a bracket further on closes one that is open at the mistake.
bool is_closed_later(const Mistake& mistake, TokenType closing) {
  int depth = 0;
  for (int position = 0; mistake.type(position) != kEnd && depth >= 0; ++position) {
    const TokenType type = mistake.type(position);
    depth += type == closing ? -1 : is_opening(type) && closing_of(type) == closing ? 1 : 0;
  }
  return depth < 0;
}

Explanation here(const Mistake& mistake, std::string message, std::string fix) {
  return {.span = mistake.span(), .message = std::move(message), .fix = std::move(fix)};
}

Explanation replace_with(TokenType type, const Mistake& mistake, int position, std::string message) {
  return {.span = mistake.span(position),
          .message = std::move(message),
          .fix = fmt::format("write '{}' instead", spelling_of(type)),
          .repair = Repair{mistake.index(position), type}};
}

/// Where something is missing: just after the last token that was right, which may be on an earlier line.
Span gap(const Mistake& mistake) { return {mistake.span(-1).end, mistake.span(-1).end}; }

}  // namespace

Slip runaway_string(const Mistake& mistake) {
  if (mistake.type(-1) != kString || mistake.text(-1).find('\n') == std::string_view::npos ||
      mistake.span(-1).end != mistake.span().begin || mistake.type() != kName) {
    return std::nullopt;
  }
  return Explanation{.kind = &source::kUnclosedString,
                     .span = mistake.span(-1),
                     .message = "unclosed string: it runs on to a quote that seems to open another",
                     .fix = R"(end the string with a straight '"', and write '\"' for a quote inside it)",
                     .label = std::pair(mistake.span(), "the string ends just before this")};
}

Slip subtraction_lost_to_hyphen(const Mistake& mistake) {
  const TokenType type = mistake.type();
  if (!mistake.token().follows_hyphen ||
      !(type == kNot || type == kMy || (is_function(type) && mistake.type(1) == kOpenParen))) {
    return std::nullopt;
  }
  Explanation explanation =
      here(mistake, fmt::format("the '-' before {} is read as a hyphen, not as a subtraction", mistake.describe()),
           lost_minus_fix(mistake.token(), mistake.file()));
  explanation.repair = Repair{mistake.index(), kSubtract, false};
  return explanation;
}

Slip unbalanced_bracket(const Mistake& mistake) {
  const auto open = open_bracket(mistake);
  if (!open) {
    if (!is_closing(mistake.type()) || !mistake.expects(kPeriod)) {
      return std::nullopt;
    }
    return Explanation{.kind = &source::kUnbalancedBracket,
                       .span = mistake.span(),
                       .message = fmt::format("this {} closes nothing", mistake.describe()),
                       .fix = "remove it, or add the bracket that it should close"};
  }
  const TokenType closing = closing_of(mistake.type(*open));
  const bool ends_block = mistake.type() == kPeriod || mistake.type() == kEnd || starts_statement(mistake.type());
  if (!mistake.expects(closing) || (mistake.expects(kThen) && !ends_block) || is_closed_later(mistake, closing)) {
    return std::nullopt;
  }
  return Explanation{
      .kind = &source::kUnbalancedBracket,
      .span = gap(mistake),
      .message = fmt::format("a '{}' is missing", spelling_of(closing)),
      .fix = fmt::format("write '{}' before {}", spelling_of(closing), mistake.describe()),
      .label = std::pair(mistake.span(*open), fmt::format("this {} is still open", mistake.describe(*open))),
      .repair = Repair{mistake.index(), closing, false}};
}

Slip statements_not_joined(const Mistake& mistake) {
  const auto as_missing_then = [](Explanation explanation) {
    explanation.kind = &source::kMissingThen;
    return explanation;
  };
  if (mistake.expects(kThen) && starts_statement(mistake.type())) {
    return Explanation{.kind = &source::kMissingThen,
                       .span = gap(mistake),
                       .message = mistake.expects(kCloseBrace) ? "'then' is missing between two statements in braces"
                                                               : "'then' is missing after the condition",
                       .fix = fmt::format("write 'then' before {}", mistake.describe()),
                       .repair = Repair{mistake.index(), kThen, false}};
  }
  for (const int position : {0, -1}) {
    const TokenType type = mistake.type(position);
    const TokenType next = mistake.type(position + 1);
    if ((type == kAnd || type == kComma) && mistake.expects(kThen, position) &&
        (starts_statement(next) || next == kThen)) {
      Explanation explanation = replace_with(kThen, mistake, position,
                                             fmt::format("{} does not join statements", mistake.describe(position)));
      if (next == kThen) {
        explanation.fix = "write 'then' alone";
      }
      return as_missing_then(std::move(explanation));
    }
  }
  if (mistake.type() == kPeriod && mistake.expects(kThen) && mistake.expects(kCloseBrace)) {
    Explanation explanation = replace_with(kThen, mistake, 0, "a period cannot stand inside braces");
    if (mistake.type(1) == kCloseBrace) {
      explanation.fix = "put it after the last '}'";
    }
    return as_missing_then(std::move(explanation));
  }
  return std::nullopt;
}

Slip statement_missing(const Mistake& mistake) {
  if (!mistake.expects(kAssert)) {
    return std::nullopt;
  }
  const TokenType type = mistake.type();
  if (mistake.type(-1) == kThen && (type == kCloseBrace || type == kPeriod || type == kEnd)) {
    return Explanation{.span = mistake.span(-1),
                       .message = fmt::format("no statement follows this {}", mistake.describe(-1)),
                       .fix = "remove it, or add the statement"};
  }
  if (type == kThen) {
    return here(mistake, fmt::format("{} must come after a statement", mistake.describe()),
                mistake.type(-1) == kPeriod ? "remove the period before it" : "remove it");
  }
  if (starts_action(type)) {
    return here(mistake, "a statement must say which tasks perform it",
                fmt::format("write 'task 0' or 'all tasks' before {}", mistake.describe()));
  }
  if (type == kName && mistake.type(1) == kEqual) {
    return here(mistake, "variables are bound for one statement, never assigned",
                fmt::format("write 'let {} be VALUE while STATEMENT'", source::abbreviate(mistake.text())));
  }
  if (mistake.text() == "do") {
    return here(mistake, "'do' is not a word of the language",
                "leave it out; to group statements, put them between '{' and '}'");
  }
  if (type == kWhile) {
    return here(mistake, "there is no 'while' loop",
                "write 'for 10 repetitions', 'for 5 seconds' or 'for each i in {1, ..., 10}'");
  }
  return std::nullopt;
}

Slip if_after_value(const Mistake& mistake) {
  if (mistake.type() != kThen || !mistake.expects(kOtherwise)) {
    return std::nullopt;
  }
  int position = -1;
  while (position > mistake.first() && mistake.type(position) != kIf) {
    --position;
  }
  return Explanation{
      .kind = &source::kMissingThen,
      .span = mistake.span(position),
      .message = "an 'if' straight after a value continues it, as in 'x if CONDITION otherwise y'",
      .fix = "to begin a statement here, write 'then' or '.' before it; else add 'otherwise' and a value"};
}

Slip stray_otherwise(const Mistake& mistake) {
  if (mistake.type() != kOtherwise || !(mistake.expects(kThen) || mistake.expects(kAssert))) {
    return std::nullopt;
  }
  return here(mistake, fmt::format("this {} belongs to no 'if'", mistake.describe()),
              "write it straight after the one statement of the 'if'; put braces round several");
}

Slip malformed_condition(const Mistake& mistake) {
  const TokenType type = mistake.type();
  if ((type == kAnd || type == kOr) && mistake.expects(kBoth) && !starts_statement(mistake.type(1))) {
    return replace_with(type == kAnd ? kBoth : kEither, mistake, 0,
                        fmt::format("{} does not join conditions", mistake.describe()));
  }
  if (is_comparison(type) && type != kIs && mistake.expects(kBoth)) {
    return here(mistake, "comparisons cannot be chained", "write two, as in 'p < q /\\ q < r'");
  }
  if (type == kEqual && mistake.expects(kBe)) {
    return replace_with(kBe, mistake, 0, "'let' does not use '='");
  }
  if ((type == kOpenCondition && mistake.expects(kOpenParen)) ||
      (is_comparison(type) && type != kIs && mistake.expects(kMultiply))) {
    return here(mistake, "a condition cannot be used as a number",
                mistake.type(-1) == kNot ? "'not' works on bits; write the opposite test, such as '<>' or 'is not in'"
                                         : "write '1 if CONDITION otherwise 0'");
  }
  if (mistake.expects(kDivides)) {
    return here(mistake, fmt::format("expected a comparison, but found {}", mistake.describe()),
                "a number is not a condition; compare it, as in 'n <> 0'");
  }
  if (mistake.expects(kEven) || (mistake.type(-2) == kIs && mistake.type(-1) == kNot)) {
    return here(mistake, "'is' takes only 'even', 'odd', 'in' and 'not in'",
                "compare numbers with '=', '<>', '<', '>', '<=' or '>='");
  }
  return std::nullopt;
}

Slip malformed_range(const Mistake& mistake) {
  const auto open = open_bracket(mistake);
  const bool in_braces = open && mistake.type(*open) == kOpenBrace;
  if (mistake.type() == kEllipsis || (in_braces && mistake.type(-1) == kEllipsis) ||
      (in_braces && mistake.type() == kTo && mistake.expects(kComma)) ||
      (mistake.type(-1) == kIn && mistake.expects(kOpenBrace))) {
    return here(mistake, fmt::format("{} cannot stand here in a range", mistake.describe()),
                "write a range with braces and commas: '{1, 5, 7}', '{1, ..., 10}' or '{1, 2, 4, ..., 64}'");
  }
  if (mistake.type() == kCloseBrace && mistake.type(-1) == kOpenBrace) {
    return here(mistake, "a range cannot be written empty", "give it at least one value");
  }
  if (mistake.type() == kComma && mistake.type(-2) == kTask && mistake.type(-1) == kNumber) {
    return here(mistake, "a list of tasks needs braces", "write 'tasks {1, 2, 3}'");
  }
  if (mistake.type(-2) == kFor && mistake.type(-1) == kName && (mistake.type() == kIn || mistake.type() == kEqual)) {
    return Explanation{
        .span = mistake.span(-1),
        .message = "a loop over a range begins with 'for each'",
        .fix = fmt::format("write 'for each {} in {{FIRST, ..., LAST}}'", source::abbreviate(mistake.text(-1))),
        .repair = Repair{mistake.index(-1), kEach, false}};
  }
  return std::nullopt;
}

Slip malformed_phrase(const Mistake& mistake) {
  const TokenType type = mistake.type();
  if (type == kSuch && mistake.type(-3) == kAll) {
    return here(mistake, "'all tasks' takes no condition",
                fmt::format("leave out 'all': 'tasks {} such that ...'", source::abbreviate(mistake.text(-1))));
  }
  if (mistake.expects(kAll) && !mistake.expects(kAssert) && !mistake.expects(kNumber) &&
      (type == kNumber || type == kName)) {
    Explanation explanation = here(mistake, fmt::format("expected tasks, but found {}", mistake.describe()),
                                   fmt::format("write 'task {}'", source::abbreviate(mistake.text())));
    explanation.repair = Repair{mistake.index(), kTask, false};
    return explanation;
  }
  if (mistake.expects(kEach) && mistake.expects(kThe) && (is_statistic(type) || type == kHistogram)) {
    const TokenType article = type == kHistogram ? kA : kThe;
    Explanation explanation = here(mistake, fmt::format("{} needs an article", mistake.describe()),
                                   fmt::format("write '{} {}'", spelling_of(article), mistake.text()));
    explanation.repair = Repair{mistake.index(), article, false};
    return explanation;
  }
  if (mistake.expects(kAs) && mistake.expects(kMultiply)) {
    return here(mistake, fmt::format("expected the heading of this column, but found {}", mistake.describe()),
                "write 'as \"Heading\"' after the value");
  }
  if (mistake.expects(kAnd) && mistake.expects(kThen)) {
    if (type == kComma || (mistake.type(-1) == kString && type == kPositive)) {
      return replace_with(kAnd, mistake, 0, fmt::format("{} does not join the items of a list", mistake.describe()));
    }
    if (type == kString || (mistake.type(-1) == kString && (type == kName || type == kNumber))) {
      Explanation explanation =
          here(mistake, "'and' is missing between two items", fmt::format("write 'and' before {}", mistake.describe()));
      explanation.repair = Repair{mistake.index(), kAnd, false};
      return explanation;
    }
  }
  if (mistake.expects(kWhile) && !mistake.expects(kThen)) {
    return here(mistake, fmt::format("expected 'while' or another binding, but found {}", mistake.describe()),
                "write 'let x be 1 and y be 2 while STATEMENT'");
  }
  return std::nullopt;
}

Slip misplaced_attribute(const Mistake& mistake) {
  const TokenType type = mistake.type();
  if (type == kAsynchronously || type == kSynchronously) {
    return here(mistake, fmt::format("{} cannot stand here", mistake.describe()),
                "write it just before a verb that communicates, such as 'sends' or 'reduces'");
  }
  const TokenSet attributes{kUnique, kNonunique, kUnaligned, kWith, kWithout, kUsing};
  const bool is_in_message = mistake.expects(kWho) || mistake.expects(kMessage) || mistake.expects(kFrom);
  if (attributes.contains(type) && is_in_message && mistake.type(mistake.first()) != kName) {
    return here(mistake, fmt::format("{} is out of order in the description of a message", mistake.describe()),
                "the order is: sends 2 unique 64 byte page aligned messages with verification using tag 1 from buffer "
                "0 to task 1");
  }
  return std::nullopt;
}

}  // namespace parlance::syntax::slips
