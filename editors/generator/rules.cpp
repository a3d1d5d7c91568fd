#include "editors/generator/rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>

#include "compiler/analysis/scopes.h"
#include "runtime/values/error.h"
#include "tools/language/colours.h"

namespace parlance::editors {
namespace {

using enum syntax::TokenType;
using language::Colour;
using syntax::TokenType;
using Test = std::function<bool(TokenType)>;

constexpr const char* kNamePattern = "[a-z][a-z0-9_]*";

std::vector<std::string> spellings(const Test& is_wanted) {
  std::vector<std::string> found;
  for (const auto& [text, type] : syntax::all_spellings()) {
    if (is_wanted(type)) {
      found.emplace_back(text);
    }
  }
  return found;
}

void add_by_colour(const Test& is_wanted, const Rule& conditions, std::vector<Rule>& rules) {
  std::map<Colour, Rule> by_colour;
  for (const auto& [text, type] : syntax::all_spellings()) {
    if (is_wanted(type)) {
      by_colour.try_emplace(*language::colour_of(type), conditions).first->second.words.emplace_back(text);
    }
  }
  for (auto& [colour, rule] : by_colour) {
    rule.colour = colour;
    rules.push_back(std::move(rule));
  }
}

/// The compiler tells these words from variables by their clause. A pattern can only look at their neighbours.
void add_unreserved(const std::string& word_end, std::vector<Rule>& rules) {
  syntax::TokenSet covered;
  const auto among = [](syntax::TokenSet types) { return [types](TokenType type) { return types.contains(type); }; };
  const auto add = [&](std::initializer_list<TokenType> types, const Rule& conditions) {
    std::ranges::for_each(types, [&](TokenType type) { covered.insert(type); });
    add_by_colour(among(types), conditions, rules);
  };
  const auto next_word = [&](const Test& test) { return R"(\s+)" + one_of(spellings(test)) + word_end; };

  // A variable is hardly ever followed by a value.
  const syntax::TokenSet open_value{kA, kThe, kEach, kNot, kMy};
  add({kGathers, kScatters, kExchanges, kScans, kExclusively, kExpects, kGrouped, kBy, kUnder, kOver, kAt, kMost,
       kLeast, kWithin, kDefine, kPattern, kPerform},
      {.before = R"(\s+[a-z0-9(])", .not_before = next_word([&](TokenType type) {
                                      return syntax::is_keyword(type) && !open_value.contains(type) &&
                                             (!syntax::is_function(type) || type == kBit);
                                    })});
  add({kNamed, kUntil}, {.before = R"(\s*")"});
  add({kNodeOf, kNodeCount}, {.before = R"(\s*[(])"});
  add({kProduct}, {.after = R"(using the\s)"});
  add({kKnown}, {.after = R"("\sis\s)"});
  add({kAcross}, {.before = next_word(among({kAll, kTask}))});
  add({kFloats, kDoubles, kNanoseconds, kPercent},
      {.after = R"([a-z0-9_)]\s)",
       .not_before = one_of({R"(\s*[-+*/<>=&|,)}])", next_word([](TokenType type) {
                               return syntax::is_size_unit(type) || syntax::is_time_unit(type) ||
                                      syntax::TokenSet{kIs, kBe, kIn, kSuch, kMod, kXor, kDivides, kAs}.contains(type);
                             })})});

  const auto left = spellings([&](TokenType type) { return syntax::is_unreserved(type) && !covered.contains(type); });
  if (!left.empty()) {
    throw Error(fmt::format("no rule says where '{}' is a word of the language", left.front()));
  }
}

std::string operator_symbols() {
  std::vector<std::string> symbols =
      spellings([](TokenType type) { return type > kWithout && language::colour_of(type) == Colour::kOperator; });
  std::ranges::stable_sort(symbols, std::greater(), &std::string::size);
  for (std::string& symbol : symbols) {
    std::string literal;
    for (const char character : symbol) {
      literal += character == '\\' ? R"(\\)" : fmt::format("[{}]", character);
    }
    symbol = literal;
  }
  return one_of(symbols);
}

}  // namespace

std::string one_of(const std::vector<std::string>& patterns) { return fmt::format("({})", fmt::join(patterns, "|")); }

std::vector<Rule> highlighting_rules(const std::string& word_end) {
  std::vector<Rule> rules;
  rules.push_back({.colour = Colour::kFunction, .words = {"bit", "bits"}, .before = R"(\s*[(])"});
  add_by_colour([](TokenType type) { return syntax::is_keyword(type); }, {}, rules);
  rules.push_back(
      {.colour = Colour::kFunction, .pattern = kNamePattern, .after = R"((pattern|perform)\s)", .before = R"(\s*[(])"});
  add_unreserved(word_end, rules);
  const std::vector<std::string_view> predeclared = analysis::predeclared_names();
  rules.push_back({.colour = Colour::kPredeclared, .words = {predeclared.begin(), predeclared.end()}});
  // Names are matched so that no other rule begins inside one.
  rules.push_back({.colour = Colour::kVariable, .pattern = kNamePattern});
  rules.push_back(
      {.colour = Colour::kNumber, .pattern = "[0-9]+([.][0-9]+)?(([kmg]|e[0-9]+)?(st|nd|rd|th)|[kmgt]|e[0-9]+)?"});
  rules.push_back({.colour = Colour::kOperator, .pattern = operator_symbols()});
  return rules;
}

}  // namespace parlance::editors
