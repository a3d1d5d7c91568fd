#pragma once

// Reading /proc, /sys and /etc. A fact that is not there is left out of the log, so nothing here fails.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace parlance::log {

/// At most `limit` bytes from the file's start, trimmed. Empty if it cannot be read.
[[nodiscard]] std::string read_kernel_file(const std::string& path, std::size_t limit = std::size_t{1} << 20);

/// The names in a folder that start with `prefix`, shorter ones first, so that `node2` comes before `node10`.
[[nodiscard]] std::vector<std::string> list_folder(const std::string& path, std::string_view prefix = "");

/// The value on the first line of the form `NAME separator VALUE`, or nothing.
[[nodiscard]] std::string field(std::string_view text, std::string_view name, char separator);

[[nodiscard]] std::optional<std::uint64_t> leading_number(std::string_view text);

/// The numbers in a list such as `0-3,8`.
[[nodiscard]] std::vector<int> parse_cpu_list(std::string_view text);

}  // namespace parlance::log
