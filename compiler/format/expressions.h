#pragma once

#include "compiler/format/outline.h"
#include "compiler/syntax/ast.h"

namespace parlance::format {

// Each notes the spacing and the breaks of a node and of all inside it.
void outline_part(const syntax::Expression& expression, Outline& outline);
void outline_part(const syntax::Condition& condition, Outline& outline);
void outline_part(const syntax::Interval& interval, Outline& outline);
void outline_part(const std::vector<syntax::Range>& ranges, Outline& outline);
void outline_part(const syntax::Tasks& tasks, Outline& outline);

/// `(a, b)` straight after a name.
void outline_arguments(Stretch parentheses, Outline& outline);

/// Lets a line end after the word that stands between each two of `parts`.
void outline_series(const std::vector<source::Span>& parts, Shape shape, Break kind, Outline& outline);

template <typename Node>
[[nodiscard]] std::vector<source::Span> spans_of(const std::vector<Node>& nodes) {
  std::vector<source::Span> spans;
  spans.reserve(nodes.size());
  for (const Node& node : nodes) {
    spans.push_back(node.span);
  }
  return spans;
}

}  // namespace parlance::format
