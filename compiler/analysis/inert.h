#pragma once

#include <unordered_set>

#include "compiler/syntax/ast.h"

namespace parlance::analysis {

/// Empty braces, and the statements that hold nothing else and neither synchronize nor take time.
[[nodiscard]] std::unordered_set<const syntax::Statement*> find_inert_statements(const syntax::Program& program);

}  // namespace parlance::analysis
