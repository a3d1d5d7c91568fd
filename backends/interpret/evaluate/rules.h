#pragma once

#include <optional>

#include "backends/interpret/evaluate/scope.h"
#include "compiler/ir/solver.h"
#include "runtime/plan/task_set.h"

namespace parlance::interpret {

/// The tasks that a solution's rule lists. Absent if all tasks must be tried after all.
[[nodiscard]] std::optional<plan::TaskSet> enumerate(const ir::Solution& solution, Scope& scope);

}  // namespace parlance::interpret
