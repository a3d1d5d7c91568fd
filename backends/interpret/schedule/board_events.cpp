#include <utility>

#include "backends/interpret/schedule/board.h"

namespace parlance::interpret {

void Board::publish(std::int32_t processor, Entry entry, const Operation& operation, Time posted,
                    std::optional<Time> done) const {
  const Task& task = tasks_[static_cast<std::size_t>(processor)];
  Event event{.kind = operation.event,
              .asynchronous = operation.asynchronous,
              .completed = done.has_value(),
              .in_warmup = task.warmups > 0 || task.in_trials,
              .site = operation.site,
              .processor = processor,
              .amount = operation.amount,
              .posted = posted,
              .done = done.value_or(posted)};
  if (operation.event == EventKind::kAssignment) {
    event.peer = entry.peer;
    event.evicted_task = std::exchange(event.amount, 0);
    event.evicted_to = operation.tag;
  } else if (const Expansion* expansion = operation.expansion.get()) {
    event.members = &expansion->members;
    event.peer = expansion->root;
    event.is_expanded = true;
    event.expansion = expansion;
    event.contributes = expansion->call.kind != collectives::Kind::kBroadcast || processor == expansion->root;
    event.receives = expansion->call.kind == collectives::Kind::kBroadcast
                         ? processor != expansion->root
                         : expansion->call.kind != collectives::Kind::kReduce || processor == expansion->root;
  } else if (operation.event == EventKind::kMulticast) {
    event.peer = operation.meeting ? operation.meeting->root : entry.peer;
    event.members = event.peer == processor ? &operation.meeting->targets : nullptr;
    event.held_with = operation.verb == Verb::kMeet ? &operation.meeting->members : nullptr;
  } else if (operation.verb == Verb::kMeet) {
    event.members = &operation.meeting->members;
    event.contributes = (entry.peer & kContributes) != 0;
    event.receives = (entry.peer & kReceives) != 0;
  } else if (operation.verb == Verb::kSend || operation.verb == Verb::kReceive) {
    event.peer = entry.peer;
    event.tag = operation.tag;
    event.sequence = task.sends - 1;
  }
  setup_.listener->on_event(event);
}

void Board::publish_unfinished() const {
  for (std::size_t processor = 0; setup_.listener != nullptr && processor < tasks_.size(); ++processor) {
    if (const Task& task = tasks_[processor]; task.state == Task::kBlocked) {
      publish(static_cast<std::int32_t>(processor), *task.at, operation_of(task), posted_by(processor), std::nullopt);
    }
  }
}

}  // namespace parlance::interpret
