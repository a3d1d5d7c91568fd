#pragma once

// Which calls the collective statements come to. All numbers here are tasks.

#include <vector>

#include "runtime/plan/grouping.h"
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
  TaskSet members;       ///< of the reduction itself; any that is no contributor gives the operator's identity
};

/// Neither set is empty. An asynchronous reduction must be one call, so it has no distribution: all its receivers are
/// members, and if there are several, every member gets the result.
[[nodiscard]] ReduceShape shape_of(const TaskSet& contributors, const TaskSet& receivers, bool asynchronous = false);

/// One call of a GATHER or a SCATTER.
struct BlockShape {
  TaskSet members;
  Int root = -1;           ///< -1 if a gather reaches every member
  Int size = 0;            ///< of every member's block, if `sizes` is empty
  std::vector<Int> sizes;  ///< by ascending task, if they vary; 0 for a member that has no block
};

/// Takes the senders of one GATHER in ascending order, with what each says. Throws Error if they cannot agree.
class GatherShaper {
 public:
  void add(Int sender, const TaskSet& receivers, Int size);

  /// For a later sender that is known to name the same receivers.
  void add(Int sender, Int size);

  /// Has no members if there is nothing to do.
  [[nodiscard]] BlockShape finish() &&;

 private:
  TaskSet senders_;
  TaskSet receivers_;
  std::vector<Int> sizes_;
};

/// `sizes` has one for each receiver, of which there is at least one.
[[nodiscard]] BlockShape scatter_shape(Int root, const TaskSet& receivers, const std::vector<Int>& sizes);

/// Those of `named` that are in the group of tasks whose GROUPED BY gives `key`. Throws Error if some are named and
/// none is in it, unless they are ALL OTHER TASKS.
[[nodiscard]] TaskSet targets_in_group(const TaskSet& named, const TaskSet& group, Int key, bool are_all_others);

}  // namespace parlance::plan
