#pragma once

#include "backends/syntax_tree/tree.h"

namespace parlance::syntax_tree {

struct DotOptions {
  Int code_characters = 0;  ///< of its source in each node; below 0, all
  std::vector<std::string> extra_statements;
  bool compresses = false;  ///< chains of nodes with one child each
  bool shows_lines = true;
  bool shows_attributes = true;
  bool shows_source = true;
};

/// The tree in Graphviz's language.
[[nodiscard]] std::string to_dot(const Node& root, const source::SourceFile& file, const std::string& name,
                                 const DotOptions& options);

}  // namespace parlance::syntax_tree
