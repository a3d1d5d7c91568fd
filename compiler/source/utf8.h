#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace parlance::source {

[[nodiscard]] constexpr bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }

struct Character {
  std::optional<char32_t> code;  ///< absent for a byte that is not UTF-8
  std::uint32_t bytes = 1;
};

/// `text` must not be empty.
[[nodiscard]] Character first_character(std::string_view text);

}  // namespace parlance::source
