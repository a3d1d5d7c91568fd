#pragma once

#include <optional>

#include "compiler/source/reporter.h"
#include "compiler/syntax/token.h"

namespace parlance::syntax {

/// Text that is no token of the language.
struct StrayText {
  std::uint32_t end = 0;          ///< where the lexer should go on
  std::optional<TokenType> type;  ///< what the user probably meant; absent if it can be skipped
};

/// Looks at what the lexer has just matched. If a Unicode space, a word processor's character or another language's
/// symbol begins there, says how to get past it, and reports it unless it is a space.
[[nodiscard]] std::optional<StrayText> check_for_stray_text(const Token& token, TokenType previous,
                                                            source::Reporter& reporter);

}  // namespace parlance::syntax
