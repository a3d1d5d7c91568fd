#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace parlance::values {

/// `1 message`, `2 messages`
[[nodiscard]] std::string counted(std::integral auto count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace parlance::values
