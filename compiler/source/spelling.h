#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace parlance::source {

/// Words ignore the case of ASCII letters.
[[nodiscard]] constexpr char to_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

[[nodiscard]] std::string to_lower(std::string_view word);

/// The candidate that `word` is most likely a mistyping of, if any is close. The first wins a tie.
[[nodiscard]] std::optional<std::string_view> closest(std::string_view word,
                                                      std::span<const std::string_view> candidates);

}  // namespace parlance::source
