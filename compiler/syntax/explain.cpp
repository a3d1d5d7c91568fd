#include "compiler/syntax/explain.h"

#include <fmt/format.h>

#include <array>

#include "compiler/source/reporter.h"
#include "compiler/syntax/slips.h"

namespace parlance::syntax {
namespace {

using enum TokenType;

/// The more telling signs come first.
constexpr std::array kSlips{
    slips::runaway_string,       slips::subtraction_lost_to_hyphen,
    slips::word_glued_to_number, slips::incomplete_message,
    slips::malformed_addition,   slips::unknown_function,
    slips::wrong_word,           slips::keyword_as_variable,
    slips::malformed_condition,  slips::malformed_range,
    slips::if_after_value,       slips::statement_missing,
    slips::unbalanced_bracket,   slips::statements_not_joined,
    slips::stray_otherwise,      slips::malformed_phrase,
    slips::misplaced_attribute,
};

/// Puts the set into words, with one phrase for each family of tokens.
std::vector<std::string> describe_choices(TokenSet expected) {
  std::vector<std::string> choices;
  const auto drop = [&](auto is_member) {
    for (const Spelling& spelling : all_spellings()) {
      if (is_member(spelling.type)) {
        expected.erase(spelling.type);
      }
    }
  };
  const auto family = [&](TokenType sign, std::string_view phrase, auto is_member) {
    if (expected.contains(sign)) {
      choices.emplace_back(phrase);
      drop(is_member);
    }
  };
  // That a value or a condition could have gone on is true, but seldom the point.
  if (expected.contains(kMultiply)) {
    drop([](TokenType type) { return is_arithmetic(type) || type == kIf; });
  }
  drop([](TokenType type) { return type == kBoth || type == kEither; });
  family(kAssert, "a statement", starts_statement);
  family(kSynchronizes, "a verb such as 'sends' or 'outputs'",
         [](TokenType type) { return starts_action(type) || type == kGrouped; });
  family(kAll, "tasks (such as 'task 1')", [](TokenType type) { return type == kAll || type == kTask; });
  family(kKilobyte, "a unit of size such as 'byte'", is_size_unit);
  family(kQuadword, "a type such as 'integer' or 'doubleword'", is_size_unit);
  drop([](TokenType type) { return type == kFloats || type == kDoubles || type == kNamed; });
  family(kSeconds, "a unit of time such as 'seconds'", is_time_unit);
  family(kMedian, "a statistic such as 'mean'", is_statistic);
  family(kNumber, expected.contains(kOpenCondition) ? "a condition" : "a value",
         [](TokenType type) { return is_function(type) || type == kOpenParen || type == kNot || type == kMy; });
  if (expected.contains(kName) && !expected.contains(kNumber)) {
    choices.emplace_back("a name");
  }
  if (expected.contains(kString)) {
    choices.emplace_back("a string in double quotes");
    expected.erase(kThe);  // THE VALUE OF
  }
  for (const Spelling& spelling : all_spellings()) {
    if (expected.contains(spelling.type)) {
      choices.push_back(fmt::format("'{}'", spelling.text));
      expected.erase(spelling.type);
    }
  }
  return choices;
}

Explanation by_what_could_have_come(const Mistake& mistake) {
  std::vector<std::string> choices = describe_choices(mistake.expected());
  Explanation explanation{.span = mistake.span()};
  if (choices.empty()) {
    explanation.message = fmt::format("{} cannot stand here", mistake.describe());
    return explanation;
  }
  if (mistake.type(mistake.first()) == kName && mistake.type(mistake.first() + 1) == kIs) {
    explanation.fix = R"(declare a parameter as: n is "Description" and comes from "--long" or "-s" with default 1)";
  } else if (choices.size() == 1 && choices.front().starts_with('\'') && mistake.first() < 0) {
    explanation.fix = fmt::format("write {} after {}", choices.front(), mistake.describe(-1));
  }
  const std::string last = std::move(choices.back());
  choices.pop_back();
  explanation.message = fmt::format("expected {}{}{}, but found {}", fmt::join(choices, ", "),
                                    choices.empty() ? "" : " or ", last, mistake.describe());
  return explanation;
}

}  // namespace

std::string Mistake::describe(int position) const {
  if (type(position) == kEnd) {
    return "the end of the program";
  }
  const std::string shown = source::abbreviate(text(position).empty() ? spelling_of(type(position)) : text(position));
  return type(position) == kString ? fmt::format("the string {}", shown) : fmt::format("'{}'", shown);
}

Explanation explain(const Mistake& mistake) {
  for (const auto slip : kSlips) {
    if (auto explanation = slip(mistake)) {
      return std::move(*explanation);
    }
  }
  return by_what_could_have_come(mistake);
}

std::string lost_minus_fix(const Token& keyword, const source::SourceFile& file) {
  return fmt::format("put parentheses after the minus sign: '-({}{})'", file.text(keyword.span),
                     keyword.type == kMy    ? " task"
                     : keyword.type == kNot ? " ..."
                                            : "(...)");
}

}  // namespace parlance::syntax
