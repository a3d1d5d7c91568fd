#pragma once

#include <optional>
#include <vector>

#include "compiler/syntax/token.h"

namespace parlance::language {

using Tokens = std::vector<syntax::Token>;

/// The lexer's tokens, ending in one of type kEnd. Unlike the compiler's, they go on after a string that is left open,
/// which is taken to end with its line.
[[nodiscard]] Tokens lex(const source::SourceFile& file);

/// The same, as the parser sees them.
[[nodiscard]] Tokens tokens_of(const source::SourceFile& file);

[[nodiscard]] bool is_word(syntax::TokenType type);

/// The keywords and unreserved words in `types`.
[[nodiscard]] std::vector<syntax::TokenType> words_among(const syntax::TokenSet& types);

/// The token under the cursor, or else the word or number that it has just left.
[[nodiscard]] std::optional<std::size_t> token_at(const Tokens& tokens, std::uint32_t offset);

/// kEnd if there is no such token, as before the first.
[[nodiscard]] inline syntax::TokenType type_at(const Tokens& tokens, std::size_t index) {
  return index < tokens.size() ? tokens[index].type : syntax::TokenType::kEnd;
}

/// Whether the name at `index` is that of a pattern.
[[nodiscard]] bool names_pattern(const Tokens& tokens, std::size_t index);

/// Whether the word at `index` is that of a function. BITS may be a unit instead.
[[nodiscard]] bool names_function(const Tokens& tokens, std::size_t index);

}  // namespace parlance::language
