#pragma once

// Collectives in words for the user. Processors are called by `noun`.

#include <string>
#include <string_view>

#include "runtime/plan/operations.h"

namespace parlance::plan {

/// `an asynchronous gather`
[[nodiscard]] std::string kind_text(const Collective& collective);

/// The same with all that its members must agree on: `a reduction of 8 floats using the maximum to task 0`.
[[nodiscard]] std::string call_text(const Collective& collective, std::string_view noun);

/// `tasks 0-3, 8`; a long list is cut short.
[[nodiscard]] std::string group_text(const TaskSet& group, std::string_view noun);

}  // namespace parlance::plan
