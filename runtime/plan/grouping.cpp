#include "runtime/plan/grouping.h"

#include <algorithm>

#include "runtime/plan/collective_shapes.h"

namespace parlance::plan {

TaskSet Group::among(const TaskSet& sources) const { return targets_in_group(sources, tasks, key, true); }

TaskSet Group::targets(const TaskSet& named, bool are_all_others) const {
  return targets_in_group(named, tasks, key, are_all_others);
}

Group GroupKeys::group_of(Int task) const {
  const Entry* own = std::ranges::lower_bound(keys_, task, {}, &Entry::task);
  if (own == keys_.end() || own->task != task) {
    return {};
  }
  Group group{.key = own->key};
  for (const Entry& entry : keys_) {
    if (entry.key == own->key) {
      group.tasks.append(entry.task);
    }
  }
  return group;
}

}  // namespace parlance::plan
