#pragma once

#include "compiler/syntax/prefix.h"
#include "tools/language/services.h"
#include "tools/language/tokens.h"

namespace parlance::language {

/// The keyword `first`, which `prefix` expects, with the words that must follow it; or a few such phrases if there is
/// little choice. They agree in number with the subject among `before`, the tokens up to the cursor.
[[nodiscard]] std::vector<Completion> phrases_beginning(syntax::TokenType first, const syntax::Prefix& prefix,
                                                        std::span<const syntax::Token> before,
                                                        const source::SourceFile& file);

}  // namespace parlance::language
