#pragma once

#include "compiler/source/reporter.h"
#include "compiler/syntax/ast.h"

namespace parlance::analysis {

/// Warns if `next`, which follows `previous` after THEN, is indented as if a loop that ends `previous` repeated it.
void check_indentation(const syntax::Statement& previous, const syntax::Statement& next, source::Reporter& reporter);

}  // namespace parlance::analysis
