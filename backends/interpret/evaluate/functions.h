#pragma once

// The IR's operators and functions, as calls of runtime/values.

#include <span>

#include "compiler/ir/expression.h"
#include "runtime/plan/mapping.h"
#include "runtime/values/arithmetic.h"
#include "runtime/values/random.h"

namespace parlance::interpret {

/// Passes `use` the operator as a function of its own type, so that a loop around it is compiled for each.
template <typename Use>
auto with_operator(ir::BinaryOperator op, Use use) {
  using enum ir::BinaryOperator;
  switch (op) {
    case kAdd: return use([](Int x, Int y) { return values::add(x, y); });
    case kSubtract: return use([](Int x, Int y) { return values::subtract(x, y); });
    case kMultiply: return use([](Int x, Int y) { return values::multiply(x, y); });
    case kDivide: return use([](Int x, Int y) { return values::divide(x, y); });
    case kModulo: return use([](Int x, Int y) { return values::mod(x, y); });
    case kPower: return use([](Int x, Int y) { return values::power(x, y); });
    case kShiftLeft: return use([](Int x, Int y) { return values::shift_left(x, y); });
    case kShiftRight: return use([](Int x, Int y) { return values::shift_right(x, y); });
    case kAnd: return use([](Int x, Int y) { return values::bit_and(x, y); });
    case kOr: return use([](Int x, Int y) { return values::bit_or(x, y); });
    default: return use([](Int x, Int y) { return values::bit_xor(x, y); });
  }
}

inline bool divides(Int x, Int y) { return values::divides(x, y); }
inline bool divides(double x, double y) { return values::real::divides(x, y); }

template <typename Use>
auto with_relation(ir::Relation relation, Use use) {
  using enum ir::Relation;
  switch (relation) {
    case kEqual: return use([](auto x, auto y) { return x == y; });
    case kNotEqual: return use([](auto x, auto y) { return x != y; });
    case kLess: return use([](auto x, auto y) { return x < y; });
    case kGreater: return use([](auto x, auto y) { return x > y; });
    case kAtMost: return use([](auto x, auto y) { return x <= y; });
    case kAtLeast: return use([](auto x, auto y) { return x >= y; });
    default: return use([](auto x, auto y) { return divides(x, y); });
  }
}

inline Int apply(ir::BinaryOperator op, Int x, Int y) {
  return with_operator(op, [&](auto operation) { return operation(x, y); });
}

double apply(ir::BinaryOperator op, double x, double y);

/// Where tasks are.
struct Placement {
  const plan::Mapping& mapping;
  Int tasks_per_node = 1;
};

/// Any function but REAL. `random` is needed only for the random ones.
Int call(ir::Function function, std::span<const Int> arguments, const Placement& placement,
         values::RandomStream* random);
double call(ir::Function function, std::span<const double> arguments, const Placement& placement,
            values::RandomStream* random);

Int call(const ir::MeshCall& mesh, std::span<const Int> arguments);

}  // namespace parlance::interpret
