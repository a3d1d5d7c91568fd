#include "runtime/collectives/combine.h"

#include <cstring>
#include <string>
#include <type_traits>

#include "runtime/values/error.h"
#include "runtime/values/mpi_operators.h"

namespace parlance::collectives {
namespace {

/// In the order of kReductionOperators.
enum Operation : std::uint8_t { kSum, kProduct, kMaximum, kMinimum, kAnd, kOr, kXor, kBitAnd, kBitOr, kBitXor };

static_assert(kBitXor + 1 == kReductionOperators.size());

/// For one element or a vector of them. A comparison of vectors gives -1 for true, hence the masks.
template <Operation kOperator, typename Value>
[[gnu::always_inline]] inline void combine_one(std::byte* result, const std::byte* left, const std::byte* right) {
  Value x;
  Value y;
  std::memcpy(&x, left, sizeof(Value));
  std::memcpy(&y, right, sizeof(Value));
  if constexpr (kOperator == kSum) {
    x += y;
  } else if constexpr (kOperator == kProduct) {
    x *= y;
  } else if constexpr (kOperator == kMaximum) {
    x = x > y ? x : y;
  } else if constexpr (kOperator == kMinimum) {
    x = x < y ? x : y;
  } else if constexpr (kOperator == kAnd) {
    x = (x != 0 && y != 0) & 1;
  } else if constexpr (kOperator == kOr) {
    x = ((x | y) != 0) & 1;
  } else if constexpr (kOperator == kXor) {
    x = ((x != 0) != (y != 0)) & 1;
  } else if constexpr (kOperator == kBitAnd) {
    x &= y;
  } else if constexpr (kOperator == kBitOr) {
    x |= y;
  } else {
    x ^= y;
  }
  std::memcpy(result, &x, sizeof(Value));
}

// Vectors are spelled out so that the speed does not depend on the optimization level.
template <Operation kOperator, typename Scalar, std::size_t kWidth>
[[gnu::always_inline]] inline void combine_all(std::byte* result, const std::byte* left, const std::byte* right,
                                               std::size_t bytes) {
  using Vector [[gnu::vector_size(kWidth)]] = Scalar;
  std::size_t offset = 0;
#pragma GCC unroll 2
  for (; offset + kWidth <= bytes; offset += kWidth) {
    combine_one<kOperator, Vector>(result + offset, left + offset, right + offset);
  }
  for (; offset < bytes; offset += sizeof(Scalar)) {
    combine_one<kOperator, Scalar>(result + offset, left + offset, right + offset);
  }
}

template <Operation kOperator, typename Scalar>
void combine_narrow(std::byte* result, const std::byte* left, const std::byte* right, std::size_t bytes) {
  combine_all<kOperator, Scalar, 16>(result, left, right, bytes);
}

#if defined(__x86_64__)
template <Operation kOperator, typename Scalar>
[[gnu::target("avx2")]] void combine_wide(std::byte* result, const std::byte* left, const std::byte* right,
                                          std::size_t bytes) {
  combine_all<kOperator, Scalar, 32>(result, left, right, bytes);
}
#endif

template <Operation kOperator, typename Scalar>
Combiner widest() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") != 0) {
    return combine_wide<kOperator, Scalar>;
  }
#endif
  return combine_narrow<kOperator, Scalar>;
}

template <Operation kOperator = kSum>
Combiner find(std::string_view name, Element element) {
  if (name != kReductionOperators[kOperator]) {
    if constexpr (kOperator == kBitXor) {
      throw Error("there is no reduction operator \"" + std::string(name) + "\"");
    } else {
      return find<static_cast<Operation>(kOperator + 1)>(name, element);
    }
  }
  if (element == Element::kInteger) {
    // Unsigned arithmetic wraps, and has the same bits.
    return widest<kOperator, std::conditional_t<kOperator <= kProduct, std::uint32_t, std::int32_t>>();
  }
  if (element == Element::kByte) {
    return widest<kOperator, std::uint8_t>();
  }
  if constexpr (kOperator <= kMinimum) {
    return element == Element::kFloat ? widest<kOperator, float>() : widest<kOperator, double>();
  } else {
    throw Error("the reduction operator " + std::string(name) + " combines integers, not " +
                (element == Element::kFloat ? "floats" : "doublewords"));
  }
}

}  // namespace

std::string_view name_of(Operator op, std::string_view default_name) {
  switch (op) {
    case Operator::kSum: return kReductionOperators[kSum];
    case Operator::kProduct: return kReductionOperators[kProduct];
    case Operator::kMinimum: return kReductionOperators[kMinimum];
    case Operator::kMaximum: return kReductionOperators[kMaximum];
    case Operator::kDefault: break;
  }
  return default_name;
}

Combiner combiner_for(std::string_view name, Element element) { return find(name, element); }

}  // namespace parlance::collectives
