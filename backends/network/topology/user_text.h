#pragma once

// What the readers of shapes and of machines share in taking the user's words and quoting them back.

#include <span>
#include <string>
#include <string_view>

namespace parlance::network {

[[nodiscard]] std::string_view trimmed(std::string_view text);

/// On one line, with escapes for control characters and stray bytes, and cut short after `longest` bytes.
[[nodiscard]] std::string printable(std::string_view text, std::size_t longest);
[[nodiscard]] std::string in_quotes(std::string_view text);

/// `did you mean 'torus'?` if one of `names` is close to `word`, and otherwise `the PLURAL are a, b, c`.
[[nodiscard]] std::string suggestion(std::string_view word, std::span<const std::string_view> names,
                                     std::string_view plural);

}  // namespace parlance::network
