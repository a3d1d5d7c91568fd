#pragma once

// How the values of a log's keys are spelled.

#include <cstdint>
#include <ctime>
#include <span>
#include <string>
#include <vector>

#include "runtime/values/kinds.h"

namespace parlance::log {

/// `1475354 bytes (1.4 MB)`
[[nodiscard]] std::string size_text(std::uint64_t bytes);
/// `2445406000 Hz (2.4 GHz)`
[[nodiscard]] std::string frequency_text(std::uint64_t hertz);
/// `3725 seconds (i.e., 1 hour, 2 minutes, 5 seconds)`
[[nodiscard]] std::string duration_text(Int seconds);
/// `Fri Dec 25 10:20:42 2026`, in local time
[[nodiscard]] std::string date_text(std::time_t time);
/// `10,14,20-22`
[[nodiscard]] std::string number_set_text(std::vector<int> numbers);
/// `./p --comment=two\ words`; an empty word is `''`
[[nodiscard]] std::string command_line_text(std::span<const std::string> words);
/// As by `%.Nf`, whatever the locale.
[[nodiscard]] std::string fixed_text(double value, int decimals);

}  // namespace parlance::log
