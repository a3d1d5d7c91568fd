#include "tools/logtools/merge/rounding.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace parlance::logtools {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::string_view with_digits(double value, int digits, std::array<char, 32>& room) {
  return {room.data(), std::to_chars(room.begin(), room.end(), value, std::chars_format::general, digits).ptr};
}

}  // namespace

std::string with_rounded_numbers(std::string_view line) {
  std::string text;
  std::array<char, 32> room{};
  for (const char* at = line.begin(); at != line.end();) {
    const char* start = std::find_if(at, line.end(), is_digit);
    text.append(at, start);
    if (start == line.end()) {
      break;
    }
    double value = 0;
    const auto [end, error] = std::from_chars(start, line.end(), value);
    if (error != std::errc() || end[-1] == '.' || (end != line.end() && *end == '.')) {
      text.append(start, end);
    } else {
      const std::string_view rounded = with_digits(value, 2, room);
      std::from_chars(rounded.begin(), rounded.end(), value);
      text += with_digits(value, 15, room);
    }
    at = end;
  }
  return text;
}

}  // namespace parlance::logtools
