#pragma once

#include <bit>
#include <cstdint>

namespace parlance::network {

/// Divides by multiplying, since every route divides by the same few numbers. Exact for operands below 2^31.
class Divisor {
 public:
  struct Parts {
    std::int32_t quotient;
    std::int32_t remainder;
  };

  explicit Divisor(std::int32_t value)
      : value_(value),
        shift_(31 + static_cast<int>(std::bit_width(static_cast<std::uint32_t>(value - 1)))),
        reciprocal_(((std::uint64_t{1} << shift_) - 1) / static_cast<std::uint64_t>(value) + 1) {}

  [[nodiscard]] std::int32_t value() const { return value_; }

  [[nodiscard]] std::int32_t quotient(std::int32_t number) const {
    return static_cast<std::int32_t>((static_cast<std::uint32_t>(number) * reciprocal_) >> shift_);
  }

  [[nodiscard]] Parts split(std::int32_t number) const {
    const std::int32_t whole = quotient(number);
    return {whole, number - whole * value_};
  }

 private:
  std::int32_t value_;
  int shift_;
  std::uint64_t reciprocal_;
};

}  // namespace parlance::network
