// The entries that send nothing: local work, and the edges of loops whose length is not known.

#include <algorithm>
#include <utility>

#include "backends/interpret/timed/timed_scheduler.h"
#include "runtime/log/until.h"

namespace parlance::interpret {
namespace {

/// No number of them would fill the duration.
constexpr Int kIterationsThatTakeNoTime = 3;

}  // namespace

bool TimedScheduler::act(std::int32_t processor, Task& task, const Operation& operation) {
  switch (operation.verb) {
    case Verb::kStart: start_collective(processor, task, operation); return true;
    case Verb::kShareTable: performer_.pass_shared_table(processor, operation.site); return true;
    case Verb::kBeginWatch:
      ++task.at;
      begin_batch(processor, task, -log::next_test(0, operation.get<Watch>()->limit));
      return true;
    case Verb::kTest: all_wait_for_test_ = ++operation.get<Watch>()->attendance.arrived == setup_.tasks; return false;
    case Verb::kDeclare:
    case Verb::kEndTable:
    case Verb::kLoopEdge:
    case Verb::kEnterWarmups:
    case Verb::kLeaveWarmup: pass_boundary(processor, task, operation); return true;
    case Verb::kHandle:
      operation.asynchronous ? count_bytes(bytes_to_handle_.of(processor, operation.name), operation.amount)
                             : handle(processor, task, operation.site, operation.amount);
      return true;
    case Verb::kTouchBuffer:
      handle(processor, task, operation.site, foresight_.buffer_bytes(processor, operation.amount));
      return true;
    case Verb::kBeginTrials:
      task.in_trials = true;
      save(task, stacks_of(processor).before_warmup);
      return true;
    case Verb::kMeet: return meet(processor, operation);
    case Verb::kEndBatch: end_batch(processor, task, operation); return true;
    default: break;
  }
  const EventKind event = operation.event;
  if (task.in_trials && (event == EventKind::kOutput || event == EventKind::kLog || event == EventKind::kExpect ||
                         event == EventKind::kAggregate)) {
    return true;
  }
  // Lines are printed in the order of simulated time, and values that must be held back do not pile up.
  if (operation.verb == Verb::kPerform &&
      (event == EventKind::kOutput || performer_.is_ahead(processor) || errands_of(processor).has_taken_turn) &&
      !take_turn(processor, task)) {
    return false;
  }
  act_locally(processor, task, operation);
  if (event == EventKind::kCompute || event == EventKind::kSleep) {
    spend(processor, task, operation.site, &PathShare::working, times(operation.amount, kPicosecondsInNanosecond));
  } else if (const auto* touch = operation.get<const plan::TouchRegion>(); touch != nullptr && operation.amount > 0) {
    const Time access = times(touch->item_bytes, costs_.touch_per_byte);
    spend(processor, task, operation.site, &PathShare::working, times(operation.amount, access));
  }
  complete(processor, task, operation);
  return true;
}

// The barriers of a timed loop are the runtime's, not the program's, so they cost nothing.
bool TimedScheduler::meet(std::int32_t processor, const Operation& operation) {
  Trials& trials = *operation.get<Trials>();
  if (++trials.attendance.arrived < setup_.tasks) {
    return false;
  }
  trials.attendance = {};
  start_batch(processor, trials);
  return true;
}

void TimedScheduler::start_batch(std::int32_t last, Trials& trials) {
  const Time now = std::ranges::max_element(tasks_, {}, &Task::done)->done;
  if (paths_) {
    paths_->wait_for_all();
  }
  const bool takes_no_time = trials.calibration && now == trials.batch_start;
  if (trials.calibration) {
    trials.calibration->record(now - trials.batch_start);
  } else {
    trials.calibration.emplace(trials.duration, trials.warmup, kPicosecondsInSecond);
  }
  trials.batch_start = now;
  const bool is_measured = takes_no_time || trials.calibration->trials_are_over();
  const Int iterations = takes_no_time ? kIterationsThatTakeNoTime : trials.calibration->iterations();
  if (is_measured) {
    trials.calibration.reset();
  }
  for (std::int32_t processor = 0; processor < setup_.tasks; ++processor) {
    Task& task = task_of(processor);
    task.done = now;
    begin_batch(processor, task, is_measured ? iterations : -iterations);
    if (is_measured) {
      task.in_trials = false;
      resume(task, stacks_of(processor).before_warmup);
    }
    if (processor != last) {
      release(processor, task);
    }
  }
}

void TimedScheduler::begin_batch(std::int32_t processor, const Task& task, Int count) {
  const std::int32_t length = task.at->offset;
  const Operation& end = operations_of(task)[task.at[length + 1].operation];
  counter_of(processor, end) = length == 0 ? std::clamp<Int>(count, -1, 1) : count;
}

// No clock moves, so those that came early go on from before the network's last event. By now it has served all that
// was sent before the test.
bool TimedScheduler::test_if_all_wait() {
  if (!std::exchange(all_wait_for_test_, false)) {
    return false;
  }
  network_.rewind();
  current_ = 0;
  const Operation& operation = operation_of(tasks_[0]);
  Watch& watch = *operation.get<Watch>();
  watch.attendance = {};
  const Int iterations = performer_.test(watch, operation.site, tasks_[0].warmups > 0);
  for (std::int32_t processor = 0; processor < setup_.tasks; ++processor) {
    Task& task = task_of(processor);
    if (iterations > 0) {
      begin_batch(processor, task, -iterations);
    } else if (watch.heads_loop) {
      task.at += task.at->offset + 1;
    }
    ++task.at;
    task.state = Task::kReady;
    runnable_.push_back(processor);
  }
  return true;
}

// It leaves `at` one short of the next entry.
void TimedScheduler::end_batch(std::int32_t processor, Task& task, const Operation& operation) {
  Int& counter = counter_of(processor, operation);
  const Int left = counter;
  counter += left > 0 ? -1 : 1;
  task.at -= left == 1 ? 0 : task.at->offset + (left == -1 ? 2 : 1);
}

}  // namespace parlance::interpret
