#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "compiler/source/diagnostic_kinds.h"
#include "compiler/syntax/token.h"

namespace parlance::syntax {

/// Where the parser got to, and what it would have taken there.
struct Stop {
  std::size_t index = 0;
  TokenSet expected;
  TokenSet expected_before;  ///< in place of the token before: a misspelt keyword often passes for a name
};

/// A syntax error and its surroundings. Positions count tokens from the one that the parser could not take.
class Mistake {
 public:
  /// `start` is the first token of the sentence or declaration.
  Mistake(const source::SourceFile& file, const std::vector<Token>& tokens, std::size_t start, const Stop& stop)
      : file_(file), tokens_(tokens), start_(start), stop_(stop) {}

  [[nodiscard]] std::size_t index(int position = 0) const { return stop_.index + static_cast<std::size_t>(position); }

  /// The position of the sentence's first token.
  [[nodiscard]] int first() const { return -static_cast<int>(stop_.index - start_); }

  /// Outside the file, a token of type kEnd.
  [[nodiscard]] const Token& token(int position = 0) const {
    return index(position) < tokens_.size() ? tokens_[index(position)] : tokens_.back();
  }

  [[nodiscard]] TokenType type(int position = 0) const { return token(position).type; }
  [[nodiscard]] Span span(int position = 0) const { return token(position).span; }
  [[nodiscard]] std::string_view text(int position = 0) const { return file_.text(span(position)); }

  /// What the parser would have taken at position 0 or -1.
  [[nodiscard]] const TokenSet& expected(int position = 0) const {
    return position == 0 ? stop_.expected : stop_.expected_before;
  }

  [[nodiscard]] bool expects(TokenType type, int position = 0) const { return expected(position).contains(type); }

  /// The token, as a message should call it.
  [[nodiscard]] std::string describe(int position = 0) const;

  [[nodiscard]] const source::SourceFile& file() const { return file_; }
  [[nodiscard]] const std::vector<Token>& tokens() const { return tokens_; }

 private:
  const source::SourceFile& file_;
  const std::vector<Token>& tokens_;
  std::size_t start_;
  const Stop& stop_;
};

/// One token that makes the text say what the user surely meant.
struct Repair {
  std::size_t index = 0;
  TokenType type{};
  bool replaces = true;  ///< or else it goes before the token at `index`
};

struct Explanation {
  const source::Kind* kind = &source::kSyntax;
  Span span;
  std::string message;
  std::string fix;  ///< may be empty
  std::optional<std::pair<Span, std::string>> label;
  std::optional<Repair> repair;
  std::optional<TokenType> misused_keyword;  ///< serves as a variable, so more errors will come of it
};

/// Says what is wrong in the user's terms: as one of the usual slips if it is one, or else by what could have come.
[[nodiscard]] Explanation explain(const Mistake& mistake);

/// How to negate or subtract what begins with `keyword`.
[[nodiscard]] std::string lost_minus_fix(const Token& keyword, const source::SourceFile& file);

}  // namespace parlance::syntax
