#pragma once

// Numbers with units, read and written without floating point.

#include <span>
#include <string>
#include <string_view>

#include "runtime/values/kinds.h"

namespace parlance::network {

struct Unit {
  std::string_view name;
  Int factor;
  bool is_written = true;  ///< or else only read
};

struct Quantity {
  enum class Fault : std::uint8_t { kNone, kMalformed, kNegative, kNoUnit, kUnknownUnit, kNotWhole, kTooLarge };

  Int value = 0;
  Fault fault = Fault::kNone;
};

/// A decimal number, perhaps with an exponent, times one of `units`. A zero needs no unit.
[[nodiscard]] Quantity read_quantity(std::string_view text, std::span<const Unit> units);

/// In the largest unit that is no more than the value. Written units must be powers of ten, in rising order from 1.
[[nodiscard]] std::string quantity_text(Int value, std::span<const Unit> units);

}  // namespace parlance::network
