#pragma once

#include <string>
#include <vector>

#include "compiler/ir/compile.h"

namespace parlance::syntax_tree {

/// A node of the AST, in one form for all kinds.
struct Node {
  std::string type;
  source::Span span;
  std::string attribute;  ///< what its children do not say: a name, a number, an operator
  std::vector<Node> children;
};

/// Needs a compilation that has an AST.
[[nodiscard]] Node tree_of(const ir::Compilation& compilation);

}  // namespace parlance::syntax_tree
