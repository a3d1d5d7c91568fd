#pragma once

// Every piece of text reaches a log through these, so that none can leave its line or pose as another line.

#include <string>
#include <string_view>
#include <vector>

#include "runtime/log/entry.h"

namespace parlance::log {

/// The pieces between any of the `separators`, empty ones included, except for one at the very end.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separators);

[[nodiscard]] std::string_view trim(std::string_view text);

/// Control characters, other than the tab, become spaces.
[[nodiscard]] std::string without_controls(std::string_view text);

/// A heading or another text of the user's, as messages show it.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// One line and its newline, without controls. coNCePTuaL's tools find two keys anywhere in a line; where the text has
/// one of those past its start, it gets a second space after the `#`.
[[nodiscard]] std::string safe_line(std::string_view text);

/// `# KEY: VALUE` as a safe line, with each `:` of the key written as `.`.
[[nodiscard]] std::string key_line(std::string_view key, std::string_view value);
[[nodiscard]] std::string key_lines(const Entries& entries);

}  // namespace parlance::log
