#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "compiler/syntax/token.h"

namespace parlance::syntax {

/// The beginning of a program, as far as some token. It walks the generated parser's own network and builds no tree, so
/// it is cheap to copy, and an editor can try out what may come next without parsing again.
class Prefix {
 public:
  enum class Step : std::uint8_t { kRefused, kGoesOn, kBeginsDeclaration, kBeginsSentence };

  /// Nothing changes if the token is refused. A late declaration is taken, though it is not expected.
  Step take(TokenType type);

  [[nodiscard]] TokenSet expected() const;

  /// The first token of the shortest way to finish the declaration or sentence; absent if it may end here.
  [[nodiscard]] std::optional<TokenType> closer() const;

  /// At the start of the program, or after a period.
  [[nodiscard]] bool is_between_sentences() const { return readings_.empty(); }

 private:
  struct Frame;

  /// A state of the network, and the rules that are waiting for its own to end.
  struct Reading {
    std::uint32_t state = 0;
    std::shared_ptr<const Frame> caller;

    bool operator==(const Reading&) const = default;
  };

  bool advance(const std::vector<Reading>& from, TokenType type);

  std::vector<Reading> readings_;  ///< the parser's choice first
  bool has_sentence_ = false;
};

}  // namespace parlance::syntax
