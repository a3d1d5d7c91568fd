#include <utility>

#include "backends/interpret/schedule/board.h"

namespace parlance::interpret {

namespace {

void describe(const Expansion& expansion, Event& event) {
  using enum collectives::Kind;
  const collectives::Kind kind = expansion.call.kind;
  const bool is_root = event.processor == expansion.root;
  event.is_expanded = true;
  event.expansion = &expansion;
  event.contributes = is_root || (kind != kBroadcast && kind != kScatter);
  event.receives = kind == kBroadcast ? !is_root : is_root || (kind != kReduce && kind != kGather);
}

void describe(const Collective& collective, const Operation& operation, Seat seat, Event& event) {
  event.members = &collective.members;
  event.peer = collective.root;
  event.has_root = collective.has_root;
  event.form = collective.form;
  event.op = collective.op;
  event.element = collective.element;
  event.sizes = collective.sizes;
  if (!collective.sizes.empty()) {
    event.amount = collective.sizes[static_cast<std::size_t>(member_in(seat))];
  }
  if (const auto* expansion = operation.get<Expansion>()) {
    describe(*expansion, event);
  } else if (operation.event == EventKind::kMulticast) {
    event.members = event.peer == event.processor ? &operation.get<Meeting>()->targets : nullptr;
    event.held_with = operation.verb != Verb::kMulticast ? &collective.members : nullptr;
  } else {
    event.contributes = (seat & kContributes) != 0;
    event.receives = (seat & kReceives) != 0;
  }
}

}  // namespace

void Board::publish(std::int32_t processor, Entry entry, const Operation& operation, Time posted,
                    std::optional<Time> done) const {
  const Task& task = tasks_[static_cast<std::size_t>(processor)];
  const std::int32_t peer = operation.peer_in(entry, processor);
  Event event{.kind = operation.event,
              .asynchronous = operation.asynchronous,
              .completed = done.has_value(),
              .in_warmup = task.warmups > 0 || task.in_trials,
              .site = operation.site,
              .name = operation.name,
              .processor = processor,
              .amount = operation.amount,
              .posted = posted,
              .done = done.value_or(posted)};
  if (operation.verb == Verb::kSend || operation.verb == Verb::kReceive) {
    event.peer = peer;
    event.tag = operation.tag;
    event.sequence = sequence_of(static_cast<std::size_t>(processor));
  } else if (operation.verb == Verb::kListen) {
    event.peer = peer;
    event.has_root = true;
  } else if (operation.event == EventKind::kAssignment) {
    event.peer = peer;
    event.evicted_task = std::exchange(event.amount, 0);
    event.evicted_to = operation.tag;
  } else if (const auto* collective = operation.as<Collective>()) {
    describe(*collective, operation, peer, event);
    event.sequence = operation.asynchronous ? shares_.last_sequence_of(processor) : 0;
  }
  setup_.listener->on_event(event);
}

void Board::publish_unfinished() const {
  for (std::size_t processor = 0; setup_.listener != nullptr && processor < tasks_.size(); ++processor) {
    const Task& task = tasks_[processor];
    if (task.state == Task::kBlocked && !operation_of(task).is_off_the_clock()) {
      publish(static_cast<std::int32_t>(processor), *task.at, operation_of(task), posted_by(processor), std::nullopt);
    }
  }
}

}  // namespace parlance::interpret
