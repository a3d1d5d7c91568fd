#include <utility>

#include "backends/interpret/schedule/board.h"

namespace parlance::interpret {

void Board::publish(std::int32_t processor, Entry entry, const Operation& operation, Time posted,
                    std::optional<Time> done) const {
  Event event{.kind = operation.event,
              .asynchronous = operation.asynchronous,
              .completed = done.has_value(),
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
  } else if (operation.event == EventKind::kMulticast) {
    event.peer = operation.meeting ? operation.meeting->root : entry.peer;
    event.members = event.peer == processor ? &operation.meeting->targets : nullptr;
  } else if (operation.verb == Verb::kMeet) {
    event.members = &operation.meeting->members;
    event.contributes = (entry.peer & kContributes) != 0;
    event.receives = (entry.peer & kReceives) != 0;
  } else if (operation.verb == Verb::kSend || operation.verb == Verb::kReceive) {
    event.peer = entry.peer;
    event.tag = operation.tag;
  }
  setup_.listener->on_event(event);
}

void Board::publish_unfinished() const {
  for (std::size_t processor = 0; setup_.listener != nullptr && processor < tasks_.size(); ++processor) {
    if (const Task& task = tasks_[processor]; task.state == Task::kBlocked) {
      publish(static_cast<std::int32_t>(processor), *task.at, operation_of(task), task.next_post(), std::nullopt);
    }
  }
}

}  // namespace parlance::interpret
