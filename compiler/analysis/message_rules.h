#pragma once

// Combinations of attributes that the grammar takes but that mean nothing.

#include "compiler/source/reporter.h"
#include "compiler/syntax/ast.h"

namespace parlance::analysis {

[[nodiscard]] inline bool is_asynchronous(const std::optional<syntax::Token>& timing) {
  return timing && timing->type == syntax::TokenType::kAsynchronously;
}

/// Nothing for a type that cannot be reduced.
[[nodiscard]] std::optional<Element> element_of(syntax::TokenType type);

void check_rules(const syntax::Send& send, source::Reporter& reporter);
void check_rules(const syntax::Reduce& reduce, source::Reporter& reporter);

}  // namespace parlance::analysis
