// Named operations and pending collectives, for which a program that has neither pays nothing.

#include <algorithm>
#include <utility>

#include "backends/interpret/schedule/board.h"

namespace parlance::interpret {

ShareId Board::start_share(std::int32_t processor, const Task& task, const Operation& operation) {
  const ShareId id = shares_.start(processor, peer_of(processor), operation, task.next_post());
  Pending& pending = pending_of(processor, operation.name);
  pending.note(operation.site);
  ++pending.unmatched;
  shares_[id].earlier = std::exchange(pending.last_share, id);
  return id;
}

bool Board::has_all_settled(std::int32_t processor, NameId awaited) {
  bool is_settled = true;
  for_each_name_in(awaited,
                   [&](NameId name) { is_settled = is_settled && pending_of(processor, name).unmatched == 0; });
  return is_settled;
}

const std::vector<ShareId>& Board::shares_awaited(std::int32_t processor, NameId awaited) {
  awaited_shares_.clear();
  for_each_name_in(awaited, [&](NameId name) {
    for (ShareId id = pending_of(processor, name).last_share; id != kNoShare; id = shares_[id].earlier) {
      awaited_shares_.push_back(id);
    }
  });
  std::ranges::sort(awaited_shares_, [this](ShareId one, ShareId other) {
    return static_cast<std::int32_t>(shares_[one].sequence - shares_[other].sequence) < 0;
  });
  return awaited_shares_;
}

Time Board::take_share(ShareId id) {
  const Share& share = shares_[id];
  const Time finished = share.time;
  if (setup_.listener != nullptr) {
    setup_.listener->on_completion({share.processor, share.sequence, share.execution->operation.site, finished});
  }
  shares_.remove(id);
  return finished;
}

void Board::for_each_pending(std::int32_t processor, const std::function<void(NameId, const Pending&)>& visit) const {
  visit(kUnnamed, tasks_[static_cast<std::size_t>(processor)].pending);
  for (const NameId name : named_.used()) {
    visit(name, named_.of(processor, name));
  }
}

}  // namespace parlance::interpret
