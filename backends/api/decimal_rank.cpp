#include "backends/api/decimal_rank.h"

#include <algorithm>
#include <cmath>

#include "runtime/values/overloaded.h"

namespace parlance::backends {
namespace {

bool has_decimal(const ir::Expression& expression) {
  return std::visit(
      Overloaded{[](const ir::Literal& literal) { return !literal.integer && std::abs(literal.real) < 0x1p63; },
                 [](const ir::Unary& unary) { return has_decimal(*unary.operand); },
                 [](const ir::Chain& chain) { return std::ranges::any_of(chain.operands, has_decimal); },
                 [](const ir::Call& call) { return std::ranges::any_of(call.arguments, has_decimal); },
                 [](const ir::Choice& choice) { return std::ranges::any_of(choice.values, has_decimal); },
                 [](const auto&) { return false; }},
      expression.node);
}

}  // namespace

bool has_decimal_rank(const ir::Column& column) { return column.percentile && has_decimal(*column.percentile); }

}  // namespace parlance::backends
