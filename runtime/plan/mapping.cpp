#include "runtime/plan/mapping.h"

#include <algorithm>
#include <numeric>
#include <string>

#include "runtime/values/error.h"

namespace parlance::plan {

TaskSet Mapping::processors_of(const TaskSet& tasks) const {
  if (is_identity() || tasks.size() == num_tasks_) {
    return tasks;
  }
  std::vector<Int> processors;
  for (const Int task : tasks) {
    processors.push_back(processor_of(task));
  }
  std::ranges::sort(processors);
  TaskSet set;
  for (const Int processor : processors) {
    set.append(processor);
  }
  return set;
}

void Mapping::assign(Int task, Int processor) {
  if (processor < 0 || processor >= num_tasks_) {
    throw Error("task " + std::to_string(task) + " cannot be assigned to processor " + std::to_string(processor) +
                ": the processors are 0 to " + std::to_string(num_tasks_ - 1));
  }
  const Int old_processor = processor_of(task);
  const Int evicted = task_of(processor);
  if (evicted == task) {
    return;
  }
  if (!tables_) {
    std::vector<std::int32_t> identity(static_cast<std::size_t>(num_tasks_));
    std::iota(identity.begin(), identity.end(), 0);
    tables_ = std::make_shared<Tables>(Tables{identity, identity});
  } else if (tables_.use_count() > 1) {
    tables_ = std::make_shared<Tables>(*tables_);
  }
  const auto move = [this](Int who, Int where) {
    std::int32_t& place = tables_->processors[static_cast<std::size_t>(who)];
    tables_->displaced += (where != who ? 1 : 0) - (place != who ? 1 : 0);
    place = static_cast<std::int32_t>(where);
    tables_->tasks[static_cast<std::size_t>(where)] = static_cast<std::int32_t>(who);
  };
  move(task, processor);
  move(evicted, old_processor);
}

bool Mapping::operator==(const Mapping& other) const {
  if (is_identity() || other.is_identity()) {
    return is_identity() == other.is_identity();
  }
  return tables_ == other.tables_ || tables_->processors == other.tables_->processors;
}

}  // namespace parlance::plan
