#pragma once

// What a column is for, as far as its heading and its label tell.

#include <string_view>
#include <vector>

#include "tools/results/log_reader.h"

namespace parlance::results {

enum class Better : std::uint8_t { kUnknown, kLower, kHigher };

/// By its unit, or else by its words: a time is better low and a rate high. Unknown if the signs conflict.
[[nodiscard]] Better better_for(std::string_view heading);

/// A variance or a deviation, also across tasks: it tells of the spread of the values, not of their size.
[[nodiscard]] bool is_spread(const Column& column);

/// Stands in the label of a statistic across tasks, before that of the statistic that it combines.
inline constexpr std::string_view kAcross = " across tasks of ";

[[nodiscard]] bool is_across_tasks(const Column& column);

/// For each column, whether it says which row this is (a size, a peer) rather than what was measured.
[[nodiscard]] std::vector<bool> key_columns(const Table& table);

}  // namespace parlance::results
