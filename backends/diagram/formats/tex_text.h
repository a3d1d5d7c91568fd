#pragma once

// Any bytes as LaTeX that does nothing but show them.

#include <string>
#include <string_view>

namespace parlance::diagram {

/// One line, in ASCII, for LaTeX's standard fonts. A character that they lack is shown as `[U+4E2D]`.
[[nodiscard]] std::string tex_text(std::string_view text);

/// `%` lines of valid UTF-8, each with its newline.
[[nodiscard]] std::string tex_comment(std::string_view text);

}  // namespace parlance::diagram
