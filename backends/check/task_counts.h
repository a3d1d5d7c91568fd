#pragma once

#include <string_view>
#include <vector>

#include "runtime/values/kinds.h"

namespace parlance::check {

inline constexpr std::size_t kMostTaskCounts = 1 << 16;

/// `2-16,64`, ascending and without repeats. Numbers are as in programs' options: `4K`. Throws Error.
[[nodiscard]] std::vector<Int> parse_task_counts(std::string_view text);

}  // namespace parlance::check
