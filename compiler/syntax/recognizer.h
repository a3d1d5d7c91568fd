#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "compiler/syntax/ast.h"

namespace parlance::syntax {

/// Deeper nesting is refused, so that every pass may recurse.
inline constexpr int kMaxNesting = 1000;

/// How ANTLR chooses between alternatives. The two give the same trees, and LL is exponential on nested IFs.
enum class Prediction : std::uint8_t { kSll, kLl };

/// Runs the generated parser on one declaration or chain at a time. This is the parser's whole interface to ANTLR.
class Recognizer {
 public:
  enum class Failure : std::uint8_t { kUnexpectedToken, kTooDeep };

  template <typename Node>
  using Result = std::variant<Node, Failure>;

  /// Both must outlive the recognizer. The tokens may change between calls.
  Recognizer(const source::SourceFile& file, const std::vector<Token>& tokens, Prediction prediction);
  ~Recognizer();

  /// Each takes as many tokens from `start` on as it can.
  [[nodiscard]] Result<Declaration> declaration(std::size_t start);
  [[nodiscard]] Result<Sentence> sentence(std::size_t start);

  /// The token after the last result, or the one at which it failed.
  [[nodiscard]] std::size_t position() const;

  /// What the parser would have taken there.
  [[nodiscard]] TokenSet expected() const;

 private:
  class Implementation;
  std::unique_ptr<Implementation> implementation_;
};

}  // namespace parlance::syntax
