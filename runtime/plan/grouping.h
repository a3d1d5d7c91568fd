#pragma once

// What emitted code works out the members of a collective with.

#include "runtime/plan/task_set.h"

namespace parlance::plan {

/// The tasks for which a GROUPED BY gives one key.
struct Group {
  Int key = 0;
  TaskSet tasks;

  [[nodiscard]] TaskSet among(const TaskSet& sources) const;

  /// Throws Error if some are named and none is in the group, unless they are ALL OTHER TASKS.
  [[nodiscard]] TaskSet targets(const TaskSet& named, bool are_all_others) const;
};

class GroupKeys {
 public:
  /// In ascending order of tasks.
  void add(Int task, Int key) { keys_.push_back({task, key}); }

  /// Empty if that task has no key.
  [[nodiscard]] Group group_of(Int task) const;

 private:
  struct Entry {
    Int task;
    Int key;
  };

  values::SmallList<Entry, 16> keys_;
};

/// The one sender of a SCATTER. Throws Error if there are more.
[[nodiscard]] Int scatter_root(const TaskSet& senders);

/// For two senders of a GATHER.
[[noreturn]] void refuse_different_receivers(Int one, Int other);

}  // namespace parlance::plan
