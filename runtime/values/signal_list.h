#pragma once

#include <string_view>
#include <vector>

namespace parlance::values {

/// The value of `--no-trap`: numbers, names and ranges between commas or spaces, such as `10-12,INT,SIGCONT`.
/// Returns the signals in ascending order, each once. Throws Error, quoting the item at fault.
[[nodiscard]] std::vector<int> parse_signal_list(std::string_view text);

}  // namespace parlance::values
