#pragma once

#include <charconv>
#include <optional>
#include <string_view>

#include "runtime/values/kinds.h"

namespace parlance::values {

/// Removes the digits that the text begins with, and gives them.
inline std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

/// Absent unless all of the text is a decimal number that the type can hold.
template <typename Number = Int>
[[nodiscard]] std::optional<Number> whole_number(std::string_view text) {
  Number number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace parlance::values
