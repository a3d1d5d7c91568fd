#pragma once

#include <cstddef>
#include <string_view>

#include "runtime/values/kinds.h"

namespace parlance::collectives {

/// Combines element by element, at any alignment. `result` may be one of the operands, but may not overlap one in part.
using Combiner = void (*)(std::byte* result, const std::byte* left, const std::byte* right, std::size_t bytes);

/// As in kReductionOperators. `default_name` is what the program was built with.
[[nodiscard]] std::string_view name_of(Operator op, std::string_view default_name);

/// `name` is one of kReductionOperators. Integers wrap. As in MPI, the logical and bitwise operators take no doubles
/// or floats: asking for that throws Error.
[[nodiscard]] Combiner combiner_for(std::string_view name, Element element);

}  // namespace parlance::collectives
