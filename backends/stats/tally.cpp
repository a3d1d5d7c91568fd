#include "backends/stats/tally.h"

#include <utility>

namespace parlance::stats {

using interpret::Event;
using interpret::EventKind;

Tally::Tally(Int tasks)
    : tasks_(tasks),
      budget_(tasks),
      dense_bytes_(static_cast<std::size_t>(tasks) * sizeof(Account)),
      sizes_(1),
      targets_(tasks),
      guests_(tasks),
      hosts_(tasks) {
  check_memory();
  accounts_.resize(static_cast<std::size_t>(tasks));
}

void Tally::on_event(const Event& event) {
  count_event(event);
  if (!event.completed) {
    return;
  }
  Account& account = accounts_[static_cast<std::size_t>(event.processor)];
  switch (event.kind) {
    case EventKind::kSend:
      targets_.add(event.processor, {static_cast<std::int32_t>(event.peer)});
      count_sent(event, account);
      break;
    case EventKind::kMulticast:
      count_sent(event, account);
      if (event.peer != event.processor || event.members->contains(event.processor)) {
        account.received += one_message(event);
      }
      break;
    case EventKind::kReceive: (event.asynchronous ? account.pending : account.received) += one_message(event); break;
    case EventKind::kAwait: account.received += std::exchange(account.pending, {}); break;
    case EventKind::kAssignment:
      note_placement(event.peer, event.processor);
      note_placement(event.evicted_task, event.evicted_to);
      break;
    default: break;
  }
  check_memory();
}

void Tally::count_event(const Event& event) {
  std::vector<Int>& counts = events_[static_cast<std::size_t>(event.kind)];
  if (counts.empty()) {
    dense_bytes_ += accounts_.size() * sizeof(Int);
    check_memory();
    counts.resize(accounts_.size());
  }
  ++counts[static_cast<std::size_t>(event.processor)];
}

void Tally::count_sent(const Event& event, Account& account) {
  for_each_target(event, [&](Int target) {
    if (target == event.processor) {
      return;
    }
    account.sent += one_message(event);
    total_sent_ += one_message(event);
    sizes_.add(0, {event.amount});
    if (crosses_bisection(event.processor, target, tasks_)) {
      crossings_ += one_message(event);
    }
  });
}

void Tally::note_placement(Int task, Int processor) {
  if (task != processor) {
    guests_.add(processor, {static_cast<std::int32_t>(task)});
    hosts_.add(task, {static_cast<std::int32_t>(processor)});
  }
}

void Tally::check_memory() const {
  const std::size_t bytes = dense_bytes_ + sizes_.bytes() + targets_.bytes() + guests_.bytes() + hosts_.bytes();
  budget_.require(static_cast<double>(bytes), "the statistics");
}

void Tally::finish() {
  sizes_.finish();
  targets_.finish();
  guests_.finish();
  hosts_.finish();
}

}  // namespace parlance::stats
