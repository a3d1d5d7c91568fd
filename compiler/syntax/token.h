#pragma once

#include <bitset>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "compiler/source/source_file.h"
#include "grammar/token_types.h"

namespace parlance::syntax {

using source::Span;

struct Token {
  TokenType type = TokenType::kEnd;
  Span span;
  bool follows_hyphen = false;  ///< the hyphen rule deleted a `-` before it
  bool is_reported = false;     ///< a mistake that has had its diagnostic; `type` is a guess at what was meant
};

class TokenSet {
 public:
  TokenSet() = default;
  TokenSet(std::initializer_list<TokenType> types);

  void insert(TokenType type) { bits_.set(static_cast<std::size_t>(type)); }
  void erase(TokenType type) { bits_.reset(static_cast<std::size_t>(type)); }
  [[nodiscard]] bool contains(TokenType type) const { return bits_.test(static_cast<std::size_t>(type)); }
  [[nodiscard]] std::size_t size() const { return bits_.count(); }

 private:
  std::bitset<256> bits_;
};

/// A reserved word.
[[nodiscard]] bool is_keyword(TokenType type);

/// A word of the language that a program may also use as a name.
[[nodiscard]] bool is_unreserved(TokenType type);

[[nodiscard]] bool is_function(TokenType type);
[[nodiscard]] bool is_size_unit(TokenType type);
[[nodiscard]] bool is_time_unit(TokenType type);
[[nodiscard]] bool is_comparison(TokenType type);

/// An operator between two values, as opposed to a comparison.
[[nodiscard]] bool is_arithmetic(TokenType type);

/// The first word of a statistic other than a percentile.
[[nodiscard]] bool is_statistic(TokenType type);

[[nodiscard]] bool starts_statement(TokenType type);

/// The word after a statement's subject.
[[nodiscard]] bool starts_action(TokenType type);

/// The usual spelling of a keyword or symbol; empty for names, numbers and strings.
[[nodiscard]] std::string_view spelling_of(TokenType type);

/// Every word, reserved or not, and every symbol. Of two synonyms, the usual one comes first.
[[nodiscard]] std::span<const Spelling> all_spellings();

/// `word` is in lower case.
[[nodiscard]] std::optional<TokenType> keyword_spelled(std::string_view word);
[[nodiscard]] std::optional<TokenType> unreserved_spelled(std::string_view word);

}  // namespace parlance::syntax
