#include "runtime/collectives/varying.h"

#include <algorithm>

namespace parlance::collectives {
namespace {

std::size_t count_below(std::span<const Part> parts, Member member) {
  return static_cast<std::size_t>(std::ranges::lower_bound(parts, member, {}, &Part::peer) - parts.begin());
}

}  // namespace

VaryingSchedule::VaryingSchedule(Member members, Member member, std::span<const Part> sent,
                                 std::span<const Part> received)
    : members_(members),
      member_(member),
      sent_(sent),
      received_(received),
      sent_below_(count_below(sent, member)),
      received_below_(count_below(received, member)) {}

std::optional<Step> VaryingSchedule::next(VaryingCursor& cursor) const {
  const auto sent = static_cast<std::size_t>(cursor.sent);
  const auto received = static_cast<std::size_t>(cursor.received);
  const Part out = sent < sent_.size() ? sent_[(sent_below_ + sent) % sent_.size()] : Part{};
  const Part in = received < received_.size()
                      ? received_[(received_below_ + received_.size() - 1 - received) % received_.size()]
                      : Part{};
  if (!out && !in) {
    return std::nullopt;
  }
  const Member ahead = out ? (out.peer - member_ + members_) % members_ : members_;
  const Member behind = in ? (member_ - in.peer + members_) % members_ : members_;
  cursor.sent += ahead <= behind ? 1 : 0;
  cursor.received += behind <= ahead ? 1 : 0;
  return Step{ahead <= behind ? out : Part{}, behind <= ahead ? in : Part{}, Area::kInput};
}

}  // namespace parlance::collectives
