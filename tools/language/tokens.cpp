#include "tools/language/tokens.h"

#include <algorithm>

#include "compiler/syntax/disambiguate.h"
#include "compiler/syntax/lexer.h"

namespace parlance::language {
namespace {

using enum syntax::TokenType;

/// Each fresh start may read all the rest again.
constexpr int kMostStarts = 8;

/// Adds the tokens of `part`, which begins at `start`, and says whether the lexer stopped before its end.
bool append_tokens(const source::SourceFile& part, std::uint32_t start, Tokens& tokens) {
  source::Reporter unread(part);
  bool is_cut_short = false;
  for (syntax::Token token : syntax::tokenize(unread)) {
    if (token.type == kStray && part.text(token.span).starts_with('"')) {
      token.type = kString;
      is_cut_short = true;
    }
    if (token.type != kEnd) {
      token.span = {token.span.begin + start, token.span.end + start};
      tokens.push_back(token);
    }
  }
  return is_cut_short || unread.is_full();
}

}  // namespace

Tokens lex(const source::SourceFile& file) {
  Tokens tokens;
  const auto end = [&] { return tokens.empty() ? 0 : tokens.back().span.end; };
  bool has_more = append_tokens(file, 0, tokens);
  for (int starts = 1; has_more && starts < kMostStarts; ++starts) {
    has_more = append_tokens(source::SourceFile({}, file.text().substr(end())), end(), tokens);
  }
  const auto size = static_cast<std::uint32_t>(file.text().size());
  tokens.push_back({.type = kEnd, .span = {size, size}});
  return tokens;
}

Tokens tokens_of(const source::SourceFile& file) {
  Tokens tokens = lex(file);
  syntax::disambiguate(tokens, file);
  return tokens;
}

bool is_word(syntax::TokenType type) {
  return type == kName || syntax::is_keyword(type) || syntax::is_unreserved(type);
}

std::vector<syntax::TokenType> words_among(const syntax::TokenSet& types) {
  std::vector<syntax::TokenType> words;
  for (int number = 0; number < static_cast<int>(kName); ++number) {
    if (const auto type = static_cast<syntax::TokenType>(number); is_word(type) && types.contains(type)) {
      words.push_back(type);
    }
  }
  return words;
}

std::optional<std::size_t> token_at(const Tokens& tokens, std::uint32_t offset) {
  const auto next = static_cast<std::size_t>(
      std::ranges::partition_point(tokens,
                                   [&](const auto& token) { return token.type != kEnd && token.span.end <= offset; }) -
      tokens.begin());
  const auto is_spelled = [&](std::size_t index) {
    return is_word(type_at(tokens, index)) || type_at(tokens, index) == kNumber;
  };
  const bool is_inside = type_at(tokens, next) != kEnd && tokens[next].span.begin <= offset;
  if (!(is_inside && is_spelled(next)) && is_spelled(next - 1) && tokens[next - 1].span.end == offset) {
    return next - 1;
  }
  return is_inside ? std::optional(next) : std::nullopt;
}

bool names_pattern(const Tokens& tokens, std::size_t index) {
  return type_at(tokens, index) == kName &&
         (type_at(tokens, index - 1) == kPerform || type_at(tokens, index - 1) == kPattern);
}

bool names_function(const Tokens& tokens, std::size_t index) {
  const syntax::TokenType type = type_at(tokens, index);
  return syntax::is_function(type) && (type != kBit || type_at(tokens, index + 1) == kOpenParen);
}

}  // namespace parlance::language
