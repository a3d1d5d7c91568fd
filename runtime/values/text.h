#pragma once

#include <string>
#include <string_view>

namespace parlance::values {

/// The whole file. Throws Error, naming the file and the cause, if it cannot be read or is longer than `limit` bytes.
[[nodiscard]] std::string read_file(const std::string& path, std::size_t limit);

/// The same for an open descriptor, called `name` in messages.
[[nodiscard]] std::string read_descriptor(int descriptor, const std::string& name, std::size_t limit);

/// Writes in one piece where it can, so that the lines of several processors do not mix. False, with errno set, on
/// failure.
bool write_whole(int descriptor, std::string_view text);

/// Undoes the ways in which editors save text: drops a byte-order mark, turns UTF-16 and UTF-32 with one into UTF-8,
/// and makes every line end LF. Other bytes pass unchanged.
/// Throws Error, naming the cause but not the file, for damaged UTF-16 and for UTF-16 without a mark.
[[nodiscard]] std::string decode_text(std::string_view bytes);

/// A number as OUTPUTS and logs show it: C's `%.10g` in the C locale, with every NaN as `nan`.
[[nodiscard]] std::string format_number(double value);

}  // namespace parlance::values
