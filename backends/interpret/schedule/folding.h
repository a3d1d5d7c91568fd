#pragma once

// Words for many tasks in the same situation.

#include <span>
#include <string>
#include <vector>

#include "runtime/plan/task_set.h"

namespace parlance::interpret {

/// A task, and the one with which it has trouble.
struct Involvement {
  Int task = 0;
  Int peer = 0;
};

struct Fold {
  std::string tasks;  ///< `task 3`, or `each task t of 1-7, 9`
  std::string peer;   ///< `task 0`, `task t+1`, or `another task`
};

/// `1-7, 9`; a long list is cut short with a count.
[[nodiscard]] std::string list_of(const plan::TaskSet& tasks);

/// A few folds that cover all involvements. `noun` is "task" or "processor".
[[nodiscard]] std::vector<Fold> fold(std::span<const Involvement> involvements, const std::string& noun);

}  // namespace parlance::interpret
