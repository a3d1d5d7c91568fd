#include "backends/trace/unrolling.h"

#include "backends/interpret/timed/groups.h"

namespace parlance::trace {

using collectives::Member;

void for_each_round(const Event& event, const Call& call, const RoundVisitor& visit) {
  const Group& group = *call.group;
  const auto block_of = [&](const collectives::Part& part) {
    return part ? std::optional(Block{group.processor_at(part.peer), part.size}) : std::nullopt;
  };
  collectives::Cursor cursor{static_cast<Member>(group.rank_of(event.processor))};
  if (event.is_expanded) {
    collectives::VaryingCursor varying_cursor;
    while (const auto step = interpret::next_step(*event.expansion, cursor, varying_cursor)) {
      visit(block_of(step->send), block_of(step->receive));
    }
    return;
  }
  const auto members = static_cast<Member>(group.members().size());
  const collectives::Layout layout = collectives::Layout::switched({&members, 1});
  const collectives::Schedule schedule(layout, {.kind = call.kind,
                                                .choice = collectives::default_choice(call.kind),
                                                .root = static_cast<Member>(group.rank_of(call.root)),
                                                .bytes = event.amount});
  while (const auto step = schedule.next(cursor)) {
    visit(block_of(step->send), block_of(step->receive));
  }
}

Blocks blocks_of(const Event& event, const Call& call) {
  Blocks blocks;
  const bool is_exchange = call.kind == collectives::Kind::kAlltoall;
  if (is_exchange && !event.expansion->sent.empty()) {
    const auto rank = static_cast<std::size_t>(call.group->rank_of(event.processor));
    for (const collectives::Part& part : event.expansion->sent[rank]) {
      blocks.sent.push_back({call.group->processor_at(part.peer), part.size});
    }
    for (const collectives::Part& part : event.expansion->received[rank]) {
      blocks.received.push_back({call.group->processor_at(part.peer), part.size});
    }
  } else if (is_exchange || event.processor == call.root) {
    for (const Int member : call.group->members()) {
      if (member != event.processor) {
        blocks.sent.push_back({member, event.amount});
      }
    }
    blocks.received = is_exchange ? blocks.sent : std::vector<Block>();
  } else {
    blocks.received.push_back({call.root, event.amount});
  }
  return blocks;
}

}  // namespace parlance::trace
