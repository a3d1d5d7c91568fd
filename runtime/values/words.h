#pragma once

// Commands as text and as words.

#include <string>
#include <vector>

namespace parlance::values {

/// Splits as a shell would, with quotes and variables but without running anything. Throws Error, naming `what`.
[[nodiscard]] std::vector<std::string> split_words(const std::string& text, const std::string& what);

/// As one would type them.
[[nodiscard]] std::string join_words(const std::vector<std::string>& words);

}  // namespace parlance::values
