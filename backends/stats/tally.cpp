#include "backends/stats/tally.h"

#include <algorithm>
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
        account.received += one_message(event.amount);
      }
      break;
    case EventKind::kGather:
    case EventKind::kScatter:
    case EventKind::kExchange: count_blocks(event, account); break;
    case EventKind::kReceive:
      (event.name != kUnnamed ? named_[{event.processor, event.name}]
       : event.asynchronous   ? account.pending
                              : account.received) += one_message(event.amount);
      break;
    case EventKind::kAwait: count_awaited(event, account); break;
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
  for_each_target(event, [&](Int target, Int bytes) {
    if (target != event.processor) {
      add_sent(account, bytes, 1, crosses_bisection(event.processor, target, tasks_) ? 1 : 0);
    }
  });
}

void Tally::add_sent(Account& account, Int bytes, Int messages, Int crossing) {
  const auto volume = [&](Int count) {
    return Volume{static_cast<Count>(count), static_cast<Count>(count) * static_cast<Count>(bytes)};
  };
  account.sent += volume(messages);
  total_sent_ += volume(messages);
  crossings_ += volume(crossing);
  sizes_.add(0, {bytes});
}

void Tally::count_blocks(const Event& event, Account& account) {
  if (event.has_root || !event.sizes.empty() || (event.kind == EventKind::kGather && event.amount == 0)) {
    count_sent(event, account);
    for_each_target(event, [&](Int target, Int bytes) {
      accounts_[static_cast<std::size_t>(target)].received += one_message(bytes);
    });
    return;
  }
  // Every pair has one block, and there is no need to visit the square of the members.
  const Int members = event.members->size();
  Int in_lower_half = 0;
  for (const auto& [begin, end] : event.members->intervals()) {
    in_lower_half += std::max<Int>(std::min<Int>(end, bisection_of(tasks_)) - begin, 0);
  }
  if (members > 1) {
    add_sent(account, event.amount, members - 1,
             event.processor < bisection_of(tasks_) ? members - in_lower_half : in_lower_half);
  }
  account.received += {static_cast<Count>(members), static_cast<Count>(members) * static_cast<Count>(event.amount)};
}

void Tally::count_awaited(const Event& event, Account& account) {
  if (event.name == kUnnamed) {
    account.received += std::exchange(account.pending, {});
  }
  auto each = named_.lower_bound({event.processor, event.name});
  while (each != named_.end() && each->first.first == event.processor &&
         (event.name == kUnnamed || each->first.second == event.name)) {
    account.received += each->second;
    each = named_.erase(each);
  }
}

void Tally::note_placement(Int task, Int processor) {
  if (task != processor) {
    guests_.add(processor, {static_cast<std::int32_t>(task)});
    hosts_.add(task, {static_cast<std::int32_t>(processor)});
  }
}

void Tally::check_memory() const {
  constexpr std::size_t kBytesForName = 96;
  const std::size_t bytes = dense_bytes_ + named_.size() * kBytesForName + sizes_.bytes() + targets_.bytes() +
                            guests_.bytes() + hosts_.bytes();
  budget_.require(static_cast<double>(bytes), "the statistics");
}

void Tally::finish() {
  sizes_.finish();
  targets_.finish();
  guests_.finish();
  hosts_.finish();
}

}  // namespace parlance::stats
