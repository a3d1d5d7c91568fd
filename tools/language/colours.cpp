#include "tools/language/colours.h"

#include <algorithm>
#include <array>

#include "compiler/analysis/scopes.h"
#include "compiler/source/spelling.h"
#include "tools/language/tokens.h"

namespace parlance::language {
namespace {

using enum syntax::TokenType;

std::optional<Colour> colour_in_context(const Tokens& tokens, std::size_t index, const source::SourceFile& file) {
  const syntax::TokenType type = tokens[index].type;
  const syntax::TokenType before = type_at(tokens, index - 1);
  if (names_pattern(tokens, index) || names_function(tokens, index)) {
    return Colour::kFunction;
  }
  if (type == kName && analysis::predeclared(source::to_lower(file.text(tokens[index].span)))) {
    return Colour::kPredeclared;
  }
  if ((type == kFor && (before == kComputes || before == kSleeps)) || (type == kEach && before != kFor)) {
    return Colour::kKeyword;
  }
  return colour_of(type);
}

/// The lexer skips comments, and nothing else that it skips holds a `#`.
void add_comments(std::string_view text, source::Span between_tokens, std::vector<Coloured>& coloured) {
  text = text.substr(0, between_tokens.end);
  for (std::size_t at = text.find('#', between_tokens.begin); at != std::string_view::npos;) {
    const std::size_t end = std::min(text.find('\n', at), text.size());
    coloured.push_back({{static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(end)}, Colour::kComment});
    at = text.find('#', end);
  }
}

}  // namespace

std::string_view name_of(Colour colour) {
  constexpr std::array kNames{"comment", "string",   "number",   "keyword",     "control", "verb",
                              "unit",    "function", "variable", "predeclared", "operator"};
  return kNames.at(static_cast<std::size_t>(colour));
}

std::optional<Colour> colour_of(syntax::TokenType type) {
  static const syntax::TokenSet control{kAssert, kEach,  kFor,    kIf,      kLet,     kOtherwise,   kThen,   kWhere,
                                        kWhile,  kUntil, kDefine, kPattern, kPerform, kRepetitions, kRequire};
  static const syntax::TokenSet operators{kPositive, kNegative, kWrap, kNot, kEven, kOdd, kBoth, kEither, kEllipsis};
  if (type == kName || type == kNumber || type == kString) {
    return type == kName ? Colour::kVariable : type == kNumber ? Colour::kNumber : Colour::kString;
  }
  if (control.contains(type)) {
    return Colour::kControl;
  }
  if ((type >= kTouches && type <= kSynchronizes) || (type >= kGathers && type <= kExpects && type != kExclusively) ||
      type == kAssigned) {
    return Colour::kVerb;
  }
  if (syntax::is_size_unit(type) || syntax::is_time_unit(type) || type == kFloats || type == kDoubles ||
      type == kPercent) {
    return Colour::kUnit;
  }
  if (syntax::is_function(type)) {
    return Colour::kFunction;
  }
  if (operators.contains(type) || syntax::is_arithmetic(type) || (syntax::is_comparison(type) && type != kIs)) {
    return Colour::kOperator;
  }
  return is_word(type) ? std::optional(Colour::kKeyword) : std::nullopt;
}

std::vector<Coloured> colours(const ir::Compilation& compilation) {
  const source::SourceFile& file = compilation.file;
  const Tokens tokens = tokens_of(file);
  std::vector<Coloured> coloured;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    add_comments(file.text(), {i == 0 ? 0 : tokens[i - 1].span.end, tokens[i].span.begin}, coloured);
    if (const auto colour = colour_in_context(tokens, i, file)) {
      coloured.push_back({tokens[i].span, *colour});
    }
  }
  return coloured;
}

}  // namespace parlance::language
