#include "backends/interpret/timed/groups.h"

#include <map>

#include "runtime/values/error.h"

namespace parlance::interpret {
namespace {

std::shared_ptr<const Group> group_of(const plan::TaskSet& members, const Network& network) {
  Group group{network.layout_of(members)};
  Int count = 0;
  for (const plan::TaskSet::Interval& interval : members.intervals()) {
    group.stretches.push_back({static_cast<collectives::Member>(count), static_cast<std::int32_t>(interval.begin)});
    count += interval.end - interval.begin;
  }
  return std::make_shared<const Group>(std::move(group));
}

}  // namespace

void prepare_collectives(Piece& piece, const Network& network) {
  std::map<plan::TaskSet, std::shared_ptr<const Group>> groups;
  for (Operation& operation : piece.operations) {
    Expansion* const expansion = operation.get<Expansion>();
    if (expansion == nullptr || expansion->group) {
      continue;
    }
    try {
      std::shared_ptr<const Group>& group = groups[expansion->members];
      expansion->group = group = group ? group : group_of(expansion->members, network);
      if (!expansion->sizes.empty()) {
        expansion->block_starts = collectives::starts_of(expansion->sizes);
        expansion->call.starts = expansion->block_starts;
      }
      if (expansion->sent.empty()) {
        expansion->call.choice = network.choice_for(expansion->call.kind, group->layout, expansion->call.bytes);
        expansion->schedule.emplace(group->layout, expansion->call);
      }
    } catch (const Error& error) {
      throw ErrorAt(operation.site, error.what());
    }
  }
}

std::optional<collectives::Step> next_step(const Expansion& expansion, collectives::Cursor& cursor,
                                           collectives::VaryingCursor& varying_cursor) {
  if (expansion.schedule) {
    return expansion.schedule->next(cursor);
  }
  const auto member = static_cast<std::size_t>(cursor.member);
  return collectives::VaryingSchedule(expansion.group->layout.members(), cursor.member, expansion.sent[member],
                                      expansion.received[member])
      .next(varying_cursor);
}

}  // namespace parlance::interpret
