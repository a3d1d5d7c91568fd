#pragma once

// Words for collectives, and for how two of them differ.

#include <optional>
#include <string>

#include "backends/interpret/schedule/call_order.h"

namespace parlance::interpret {

/// `a reduction`, `an asynchronous gather`, `the end of a table that looks across tasks`
[[nodiscard]] std::string collective_words(const Operation& operation);

/// `they disagree on the size: task 0 has 8 bytes, task 1 has 16 bytes`. Absent if one call would serve both.
[[nodiscard]] std::optional<std::string> disagreement(const Caller& one, const Caller& other, const std::string& noun);

}  // namespace parlance::interpret
