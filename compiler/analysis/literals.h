#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/syntax/ast.h"
#include "runtime/values/kinds.h"

namespace parlance::analysis {

/// An expression taken apart into the parentheses and prefix operators round it, and the rest.
struct Unwrapped {
  std::vector<syntax::TokenType> prefixes;  ///< NEGATIVE and NOT, the innermost first
  const syntax::Expression* core = nullptr;
};

[[nodiscard]] Unwrapped unwrap(const syntax::Expression& expression);

[[nodiscard]] inline bool is_decimal(const syntax::Number& number) {
  return number.text.find('.') != std::string::npos;
}

struct Constant {
  std::optional<Int> integer;  ///< absent if it does not fit, or is a decimal
  double real = 0;             ///< the nearest, which may be infinite
  std::string text;
};

/// If the core is a number, its value under the prefix operators, worked out exactly. So -9223372036854775808 fits,
/// and -0 is not IEEE's negative zero. NOT of a decimal is left to be computed.
[[nodiscard]] std::optional<Constant> fold(const Unwrapped& expression);

}  // namespace parlance::analysis
