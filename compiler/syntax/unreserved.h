#pragma once

#include <vector>

#include "compiler/syntax/token.h"

namespace parlance::syntax {

/// Gives the words that language 1.5 lacks their own types, but only where no valid 1.5 program has a name. So they
/// need not be reserved, and the parser still chooses on one token or two. Signs must not have been marked yet.
void mark_unreserved_words(std::vector<Token>& tokens, const source::SourceFile& file);

}  // namespace parlance::syntax
