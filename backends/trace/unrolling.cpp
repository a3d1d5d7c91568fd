#include "backends/trace/unrolling.h"

#include "backends/interpret/timed/groups.h"
#include "runtime/plan/requests.h"

namespace parlance::trace {

namespace {

using collectives::Kind;
using collectives::Member;

/// A block for each other member: all of `bytes`, or else each one's own of the event's sizes, if that is not 0.
std::vector<Block> with_others(const Event& event, const Group& group, std::optional<Int> bytes) {
  std::vector<Block> blocks;
  std::size_t rank = 0;
  for (const Int member : group.members()) {
    const Int size = bytes ? *bytes : event.sizes.empty() ? event.amount : event.sizes[rank];
    if (member != event.processor && (size > 0 || event.sizes.empty())) {
      blocks.push_back({member, size});
    }
    ++rank;
  }
  return blocks;
}

}  // namespace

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
  const std::vector<Int> starts = event.sizes.empty() ? std::vector<Int>() : collectives::starts_of(event.sizes);
  const collectives::Schedule schedule(
      layout, {.kind = call.kind,
               .choice = collectives::default_choice(call.kind),
               .root = static_cast<Member>(group.rank_of(call.root)),
               .bytes = event.amount,
               .element_bytes = call.kind == Kind::kReduceScatter ? plan::size_of(event.element) : 1,
               .is_exclusive = event.form == Reducing::kExclusiveScan,
               .starts = starts});
  while (const auto step = schedule.next(cursor)) {
    visit(block_of(step->send), block_of(step->receive));
  }
}

Blocks blocks_of(const Event& event, const Call& call) {
  Blocks blocks;
  if (event.is_expanded && !event.expansion->sent.empty()) {
    const auto rank = static_cast<std::size_t>(call.group->rank_of(event.processor));
    for (const collectives::Part& part : event.expansion->sent[rank]) {
      blocks.sent.push_back({call.group->processor_at(part.peer), part.size});
    }
    for (const collectives::Part& part : event.expansion->received[rank]) {
      blocks.received.push_back({call.group->processor_at(part.peer), part.size});
    }
  } else if (call.kind == Kind::kAlltoall || call.kind == Kind::kAllgather) {
    blocks = {with_others(event, *call.group, event.amount), with_others(event, *call.group, std::nullopt)};
  } else if (event.processor == call.root) {
    (call.kind == Kind::kGather ? blocks.received : blocks.sent) = with_others(event, *call.group, std::nullopt);
  } else if (event.amount > 0 || event.sizes.empty()) {
    (call.kind == Kind::kGather ? blocks.sent : blocks.received).push_back({call.root, event.amount});
  }
  return blocks;
}

}  // namespace parlance::trace
