#pragma once

#include "compiler/syntax/token.h"
#include "tools/language/services.h"

namespace parlance::language {

/// The colour of a token where its neighbours say nothing more. Brackets and punctuation have none.
[[nodiscard]] std::optional<Colour> colour_of(syntax::TokenType type);

}  // namespace parlance::language
