#pragma once

// The numbers of a verified reduction. They are small and whole, and so is every partial result, which makes the result
// exact in any order and for every type of element. They depend on the contributor and the element's phase.

#include <string_view>
#include <vector>

#include "runtime/execute/payload.h"

namespace parlance::execute {

/// The numbers repeat after this many elements. It is prime, so that a misplaced stretch of a usual length shows.
inline constexpr Int kPhases = 251;

/// One vector of them, which can be read from any phase on.
class KnownVector {
 public:
  /// `values` has one for each phase.
  KnownVector(Element element, const std::vector<Int>& values);

  void fill(Bytes bytes, Int phase) const;

  /// Makes the bytes fail the check unless they are overwritten.
  void spoil(Bytes bytes, Int phase) const;
  [[nodiscard]] Int count_bit_errors(Bytes bytes, Int phase) const;

 private:
  /// Some whole periods.
  [[nodiscard]] std::span<const std::byte> stretch_from(Int phase) const;

  std::size_t element_bytes_;
  std::vector<std::byte> bytes_;
};

/// `op` is one of kReductionOperators.
[[nodiscard]] KnownVector known_input(Element element, std::string_view op, Int contributors, Int position);

/// Of the first `combined` contributors. It is worked out on integers, apart from the code that reductions run.
[[nodiscard]] KnownVector known_result(Element element, std::string_view op, Int contributors, Int combined);

void fill_with_identity(Bytes bytes, Element element, std::string_view op);

}  // namespace parlance::execute
