#pragma once

// Which collective calls a MULTICAST or a REDUCE comes to. All numbers here are tasks.

#include <vector>

#include "runtime/plan/requests.h"
#include "runtime/plan/task_set.h"

namespace parlance::plan {

/// Unites many sets at the cost of sorting their intervals; uniting them one by one could be quadratic.
class TaskSetUnion {
 public:
  void add(const TaskSet& tasks);
  [[nodiscard]] TaskSet result();

 private:
  std::vector<TaskSet::Interval> intervals_;
  std::size_t settled_ = 0;
};

/// A member's place in its group, from 0.
[[nodiscard]] int position_in(const TaskSet& group, Int member);

struct MulticastSender {
  Int task = 0;
  TaskSet receivers;
  Message message;
};

/// One collective call, made `count` times.
struct MulticastRound {
  enum Shape : std::uint8_t { kOneToMany, kUniform, kIrregular };
  Shape shape = kOneToMany;
  Int count = 0;
  TaskSet members;
  std::vector<const MulticastSender*> senders;
};

/// There is more than one round only if the senders' counts differ: each then stays for as many calls as it asks.
[[nodiscard]] std::vector<MulticastRound> rounds_of(const std::vector<MulticastSender>& senders);

struct ReduceShape {
  Int root = -1;         ///< where the contributions meet; -1 if on every contributor
  TaskSet distribution;  ///< the root and the receivers, if the result must then be handed on
};

/// Neither set is empty.
[[nodiscard]] ReduceShape shape_of(const TaskSet& contributors, const TaskSet& receivers);

}  // namespace parlance::plan
