#include "runtime/plan/planner.h"

#include <string>

#include "runtime/values/error.h"

namespace parlance::plan {

Int Surroundings::node_of(Int task) const {
  const Int processor = processor_of(task);
  return processor < 0 || nodes_.by_processor.empty() ? processor
                                                      : nodes_.by_processor[static_cast<std::size_t>(processor)];
}

void Planner::expect(Int sender, const Message& message) {
  if (sender == task() && !message.asynchronous && message.count > 0) {
    throw Error("task " + std::to_string(sender) +
                " would wait for ever for a blocking message from itself; send it asynchronously and await completion");
  }
  receive(sender, message);
}

void Planner::refuse_blocking_exchange(const Message& message) const {
  if (num_tasks() > 1 && message.count > 0) {
    throw Error(
        "every task would wait for ever, since each receives from the others before it sends; "
        "send asynchronously and await completion");
  }
}

void Planner::constant_steps(std::span<const ConstantStep> steps) {
  for (const ConstantStep& row : steps) {
    at(row.site);
    const bool everybody = row.task == ConstantStep::kEverybody;
    if (row.verb == ConstantStep::kSend) {
      const Message message{.count = row.count, .size = row.amount, .asynchronous = row.asynchronous};
      if (row.peer == task() && exists(row.task)) {
        expect(row.task, message);
      }
      if (row.task == task() && exists(row.peer)) {
        send(row.peer, message);
      }
    } else if (everybody || row.task == task()) {
      switch (row.verb) {
        case ConstantStep::kAwait: await(); break;
        case ConstantStep::kReset: reset_counters(); break;
        case ConstantStep::kCompute: compute({row.amount, 1}); break;
        case ConstantStep::kSleep: sleep({row.amount, 1}); break;
        default: synchronize(everybody ? TaskSet::all(num_tasks()) : TaskSet::only(row.task, num_tasks()));
      }
    }
  }
}

}  // namespace parlance::plan
