#include "runtime/execute/known_values.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include "runtime/plan/hashing.h"
#include "runtime/plan/requests.h"
#include "runtime/values/mpi_operators.h"

namespace parlance::execute {
namespace {

/// In the order of kReductionOperators.
enum class Op : std::uint8_t { kSum, kProduct, kMaximum, kMinimum, kAnd, kOr, kXor, kBitAnd, kBitOr, kBitXor };

static_assert(static_cast<std::size_t>(Op::kBitXor) + 1 == kReductionOperators.size());

constexpr std::size_t kShortestStretch = 4096;
constexpr std::size_t kSpoiledBytes = 16;

Op op_named(std::string_view name) {
  return static_cast<Op>(std::ranges::find(kReductionOperators, name) - kReductionOperators.begin());
}

/// Calls `work` with a value of the element's type.
template <typename Work>
void with_type(Element element, Work work) {
  switch (element) {
    case Element::kInteger: work(std::int32_t{}); break;
    case Element::kDouble: work(double{}); break;
    case Element::kFloat: work(float{}); break;
    case Element::kByte: work(std::uint8_t{}); break;
  }
}

Int combine(Op op, Int x, Int y) {
  switch (op) {
    case Op::kSum: return x + y;
    case Op::kProduct: return x * y;
    case Op::kMaximum: return std::max(x, y);
    case Op::kMinimum: return std::min(x, y);
    case Op::kAnd:
    case Op::kBitAnd: return x & y;
    case Op::kOr:
    case Op::kBitOr: return x | y;
    default: return x ^ y;
  }
}

/// What each contributor gives at each phase.
class Contributions {
 public:
  Contributions(Element element, Op op, Int contributors) : op_(op), contributors_(contributors) {
    // A float holds every whole number up to 2^24. Some libraries add bytes as if they were signed, and saturate.
    const Int limit = element == Element::kByte ? 127 : Int{1} << 24;
    const Int most_active = op == Op::kProduct ? (element == Element::kByte ? 4 : 15) : limit / 4;
    stride_ = (contributors + most_active - 1) / most_active;
    const Int active = (contributors + stride_ - 1) / stride_;
    if (op == Op::kProduct) {
      while (largest_ < 100 && power_fits(largest_ + 1, active, limit)) {
        ++largest_;
      }
    } else {
      largest_ = std::min<Int>(limit / active, 1000);
    }
  }

  [[nodiscard]] Int at(Int position, Int phase) const {
    const auto shared = static_cast<Int>(plan::hash_of(phase) >> 2);
    const auto own = static_cast<Int>(plan::hash_of(phase, position) >> 2);
    // Where all would overflow, contributors take turns; where one value decides, they take turns to give it.
    const bool is_active = (position + phase) % stride_ == 0;
    const bool decides = position == phase % contributors_ || position == shared / 128 % contributors_;
    switch (op_) {
      case Op::kSum: return is_active ? 1 + own % largest_ : 0;
      case Op::kProduct: return is_active ? 2 + own % (largest_ - 1) : 1;
      case Op::kMaximum: return (decides ? 64 : 1) + own % 63;
      case Op::kMinimum: return (decides ? 1 : 64) + own % 63;
      case Op::kAnd: return decides ? own & 1 : 1;
      case Op::kOr: return decides ? own & 1 : 0;
      case Op::kXor: return own & 1;
      case Op::kBitAnd: return decides ? own & 127 : 127;
      case Op::kBitOr: return decides ? own & 127 : 0;
      default: return own & 127;
    }
  }

 private:
  static bool power_fits(Int base, Int exponent, Int limit) {
    for (; exponent > 0; --exponent) {
      limit /= base;
    }
    return limit > 0;
  }

  Op op_;
  Int contributors_;
  Int stride_ = 1;
  Int largest_ = 2;
};

}  // namespace

KnownVector::KnownVector(Element element, const std::vector<Int>& values)
    : element_bytes_(static_cast<std::size_t>(plan::size_of(element))) {
  const std::size_t periods = 2 + kShortestStretch / (kPhases * element_bytes_);
  bytes_.resize(periods * kPhases * element_bytes_);
  with_type(element, [&]<typename Value>(Value) {
    for (std::size_t i = 0; i < periods * kPhases; ++i) {
      const auto value = static_cast<Value>(values[i % kPhases]);
      std::memcpy(bytes_.data() + i * sizeof(Value), &value, sizeof(Value));
    }
  });
}

std::span<const std::byte> KnownVector::stretch_from(Int phase) const {
  return {bytes_.data() + static_cast<std::size_t>(phase) * element_bytes_, bytes_.size() - kPhases * element_bytes_};
}

void KnownVector::fill(Bytes bytes, Int phase) const {
  const std::span<const std::byte> known = stretch_from(phase);
  for (std::size_t at = 0; at < bytes.size(); at += known.size()) {
    std::memcpy(bytes.data() + at, known.data(), std::min(known.size(), bytes.size() - at));
  }
}

// The rest still holds an earlier call's result, which had another phase.
void KnownVector::spoil(Bytes bytes, Int phase) const {
  const std::span<const std::byte> known = stretch_from(phase);
  for (std::size_t i = 0; i < std::min(bytes.size(), kSpoiledBytes); ++i) {
    bytes[i] = ~known[i];
  }
}

Int KnownVector::count_bit_errors(Bytes bytes, Int phase) const {
  const std::span<const std::byte> known = stretch_from(phase);
  Int errors = 0;
  for (std::size_t at = 0; at < bytes.size(); at += known.size()) {
    const std::size_t length = std::min(known.size(), bytes.size() - at);
    if (std::memcmp(bytes.data() + at, known.data(), length) != 0) [[unlikely]] {
      for (std::size_t i = 0; i < length; ++i) {
        errors += std::popcount(std::to_integer<unsigned>(bytes[at + i] ^ known[i]));
      }
    }
  }
  return errors;
}

KnownVector known_input(Element element, std::string_view op, Int contributors, Int position) {
  const Contributions contributions(element, op_named(op), contributors);
  std::vector<Int> values;
  values.reserve(kPhases);
  for (Int phase = 0; phase < kPhases; ++phase) {
    values.push_back(contributions.at(position, phase));
  }
  return {element, values};
}

KnownVector known_result(Element element, std::string_view op, Int contributors, Int combined) {
  const Op operation = op_named(op);
  const Contributions contributions(element, operation, contributors);
  std::vector<Int> values;
  values.reserve(kPhases);
  for (Int phase = 0; phase < kPhases; ++phase) {
    Int result = contributions.at(0, phase);
    for (Int position = 1; position < combined; ++position) {
      result = combine(operation, result, contributions.at(position, phase));
    }
    values.push_back(result);
  }
  return {element, values};
}

void fill_with_identity(Bytes bytes, Element element, std::string_view op) {
  with_type(element, [&]<typename Value>(Value identity) {
    using Limits = std::numeric_limits<Value>;
    switch (op_named(op)) {
      case Op::kProduct:
      case Op::kAnd: identity = 1; break;
      case Op::kMaximum:
        identity = Limits::has_infinity ? static_cast<Value>(-Limits::infinity()) : Limits::min();
        break;
      case Op::kMinimum: identity = Limits::has_infinity ? Limits::infinity() : Limits::max(); break;
      case Op::kBitAnd: identity = static_cast<Value>(-1); break;
      default: break;
    }
    for (std::size_t at = 0; at + sizeof(Value) <= bytes.size(); at += sizeof(Value)) {
      std::memcpy(bytes.data() + at, &identity, sizeof(Value));
    }
  });
}

}  // namespace parlance::execute
