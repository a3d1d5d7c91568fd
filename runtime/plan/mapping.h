#pragma once

#include <memory>
#include <vector>

#include "runtime/plan/task_set.h"

namespace parlance::plan {

/// Which processor holds which task. Copies are cheap and do not see later assignments.
class Mapping {
 public:
  explicit Mapping(Int num_tasks) : num_tasks_(num_tasks) {}

  /// -1 outside 0..N-1.
  [[nodiscard]] Int processor_of(Int task) const { return look_up(task, &Tables::processors); }
  [[nodiscard]] Int task_of(Int processor) const { return look_up(processor, &Tables::tasks); }
  [[nodiscard]] TaskSet processors_of(const TaskSet& tasks) const;

  /// The task that had the processor takes this one's old place. Throws Error if there is no such processor.
  void assign(Int task, Int processor);

  [[nodiscard]] Int num_tasks() const { return num_tasks_; }
  [[nodiscard]] bool is_identity() const { return !tables_ || tables_->displaced == 0; }
  [[nodiscard]] bool shares_storage_with(const Mapping& other) const { return tables_ == other.tables_; }
  bool operator==(const Mapping& other) const;

 private:
  struct Tables {
    std::vector<std::int32_t> processors;
    std::vector<std::int32_t> tasks;
    Int displaced = 0;
  };

  [[nodiscard]] Int look_up(Int key, std::vector<std::int32_t> Tables::* table) const {
    if (key < 0 || key >= num_tasks_) {
      return -1;
    }
    return tables_ ? ((*tables_).*table)[static_cast<std::size_t>(key)] : key;
  }

  Int num_tasks_;
  std::shared_ptr<Tables> tables_;
};

}  // namespace parlance::plan
