#include "compiler/source/utf8.h"

#include <array>
#include <bit>

namespace parlance::source {

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto bytes = static_cast<std::uint32_t>(std::countl_one(lead));
  if (bytes == 0) {
    return {.code = lead};
  }
  if (bytes == 1 || bytes > 4 || bytes > text.size()) {
    return {};
  }
  char32_t code = lead & (0x7FU >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    if (starts_character(byte)) {
      return {};
    }
    code = code << 6 | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  constexpr std::array<char32_t, 3> kSmallest{0x80, 0x800, 0x10000};
  if (code < kSmallest[bytes - 2] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
    return {};
  }
  return {.code = code, .bytes = bytes};
}

}  // namespace parlance::source
