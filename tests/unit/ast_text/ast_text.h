#pragma once

#include <string>

#include "compiler/syntax/ast.h"

namespace parlance::test {

/// Every field of the tree but its positions, with a line for each statement. The wording of an expectation counts
/// only if it has no name, since nothing reads it otherwise.
[[nodiscard]] std::string ast_text(const syntax::Program& program);

}  // namespace parlance::test
