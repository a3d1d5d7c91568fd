#pragma once

#include <vector>

#include "compiler/syntax/token.h"

namespace parlance::syntax {

/// Applies the hyphen rule, then gives a type of its own to each unreserved word, sign, wrap-around star and
/// parenthesis round a condition. The parser could tell these only by looking ahead without limit, which is quadratic.
void disambiguate(std::vector<Token>& tokens, const source::SourceFile& file);

}  // namespace parlance::syntax
