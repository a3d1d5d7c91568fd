#pragma once

#include <string>
#include <string_view>

namespace parlance::logtools {

/// Rounds each number to two significant digits, but for one that a `.` follows, as in a version or an address.
[[nodiscard]] std::string with_rounded_numbers(std::string_view line);

}  // namespace parlance::logtools
