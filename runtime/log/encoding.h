#pragma once

// Ways to keep arbitrary bytes on one line of a log and get them back.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace parlance::log {

/// The command-line style: a control character becomes `\` and three octal digits, and any other ASCII character that
/// is not a letter, a digit or one of `#%+,-./:=@^_` gets a `\` before it.
[[nodiscard]] std::string escape(std::string_view bytes);
[[nodiscard]] std::string unescape(std::string_view text);

[[nodiscard]] std::string to_base64(std::string_view bytes);
[[nodiscard]] std::optional<std::string> from_base64(std::string_view text);

/// POSIX's CRC, so that cksum(1) can tell whether a file is the one that a log describes.
[[nodiscard]] std::uint32_t checksum(std::string_view bytes);

}  // namespace parlance::log
