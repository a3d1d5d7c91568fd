#pragma once

// What each keyword and symbol becomes. Each function takes the tokens that the grammar allows in that place.

#include "compiler/ir/expression.h"
#include "compiler/syntax/token.h"

namespace parlance::ir::vocabulary {

[[nodiscard]] BinaryOperator binary_operator(syntax::TokenType sign);
[[nodiscard]] Relation relation(syntax::TokenType sign);
[[nodiscard]] Function function(syntax::TokenType name);
[[nodiscard]] MeshFunction mesh_function(syntax::TokenType name);
[[nodiscard]] Operator reduction_operator(syntax::TokenType word);

/// `word` is that of a syntax::Statistic.
[[nodiscard]] Aggregate aggregate(syntax::TokenType word);

/// Not for BIT and PAGE, which are no constant number of bytes.
[[nodiscard]] Int bytes(syntax::TokenType unit);

[[nodiscard]] Int nanoseconds(syntax::TokenType unit);

}  // namespace parlance::ir::vocabulary
