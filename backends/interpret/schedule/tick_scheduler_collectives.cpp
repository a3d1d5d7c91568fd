// Asynchronous collectives, and the meetings that are off the clock.

#include <algorithm>
#include <utility>

#include "backends/interpret/schedule/tick_scheduler.h"

namespace parlance::interpret {

Time TickScheduler::delivery_of(const Meeting& meeting, const Attendance& attendance) {
  const Time delivered = model_.collective_arrival(meeting.members.lowest(), meeting.members.intervals().back().end - 1,
                                                   attendance.last_contribution);
  return meeting.holds_everybody ? std::max(delivered, attendance.last_arrival) : delivered;
}

void TickScheduler::start_collective(std::int32_t processor, Task& task, const Operation& operation) {
  const ShareId id = start_share(processor, task, operation);
  Execution& execution = *shares_[id].execution;
  const Meeting& meeting = *operation.get<Meeting>();
  shares_[id].next_waiting = std::exchange(execution.waiting, id);
  if (meeting.needs_only_root ? processor == meeting.root : execution.attendance.arrived == meeting.members.size()) {
    execution.delivered = delivery_of(meeting, execution.attendance);
  }
  while (execution.delivered && execution.waiting != kNoShare) {
    Share& share = shares_[execution.waiting];
    execution.waiting = share.next_waiting;
    share.time = std::max(share.time, (share.seat & kReceives) != 0 ? *execution.delivered : 0);
    share.is_finished = true;
    settle_awaited(share.processor, operation.name);
  }
  // Nothing else holds such a root back.
  if (meeting.needs_only_root && execution.attendance.arrived == 1 && (execution.ordinal + 1) % furthest_ahead_ == 0) {
    task.state = Task::kThrottled;
  }
  complete(processor, task, operation, 0);
}

void TickScheduler::finish_awaiting_names(std::int32_t processor, Task& task, const Operation& operation) {
  Time ready = 0;
  bool is_idle = true;
  for (const ShareId id : shares_awaited(processor, operation.name)) {
    ready = std::max(ready, take_share(id));
  }
  for_each_name_in(operation.name, [&](NameId name) {
    Pending& pending = pending_of(processor, name);
    ready = std::max(ready, pending.last_arrival);
    is_idle = is_idle && pending.empty();
    count_awaited(task, pending);
  });
  complete(processor, task, operation, ready, is_idle);
}

bool TickScheduler::confer(std::int32_t processor, const Operation& operation) {
  if (operation.verb == Verb::kShareTable) {
    performer_.pass_shared_table(processor, operation.site);
  }
  Attendance& attendance = operation.as<Meeting>()->attendance;
  if (++attendance.arrived < setup_.tasks) {
    return false;
  }
  attendance = {};
  if (operation.verb == Verb::kTest) {
    performer_.test(*operation.get<Watch>(), operation.site, task_of(processor).warmups > 0);
  }
  for (std::int32_t other = 0; other < setup_.tasks; ++other) {
    if (other != processor) {
      ++task_of(other).at;
      task_of(other).state = Task::kReady;
      ready_.insert(static_cast<std::size_t>(other));
    }
  }
  return true;
}

}  // namespace parlance::interpret
