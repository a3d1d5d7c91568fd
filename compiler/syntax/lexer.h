#pragma once

#include <vector>

#include "compiler/source/reporter.h"
#include "compiler/syntax/token.h"

namespace parlance::syntax {

/// The tokens of the reporter's file, ending in one of type kEnd. Mistakes are reported, and marked in the result.
[[nodiscard]] std::vector<Token> tokenize(source::Reporter& reporter);

}  // namespace parlance::syntax
