#include "runtime/collectives/varying.h"

#include <algorithm>

#include "runtime/values/arithmetic.h"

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

std::vector<Int> starts_of(std::span<const Int> sizes) {
  std::vector<Int> starts{0};
  starts.reserve(sizes.size() + 1);
  for (const Int size : sizes) {
    starts.push_back(values::add(starts.back(), size));
  }
  return starts;
}

std::optional<Step> next_of_varying_blocks(Kind kind, std::span<const Int> starts, Member root, Member member,
                                           std::int32_t& distance) {
  const auto members = static_cast<Member>(starts.size() - 1);
  const auto in_row = [&](Member owner, Member peer) {
    const Int start = starts[static_cast<std::size_t>(owner)];
    const Int size = starts[static_cast<std::size_t>(owner) + 1] - start;
    return size > 0 ? Part{peer, start, size} : Part{};
  };
  const auto own_block_for = [&](Member peer) {
    Part part = in_row(member, peer);
    part.offset = 0;
    return part;
  };
  const bool is_spoke = kind != Kind::kAllgather && member != root;
  while (distance < members - 1) {
    distance = is_spoke ? members - 1 : distance + 1;
    const Member ahead = (member + distance) % members;
    const Member behind = (member - distance + members) % members;
    Step step{.sent_from = Area::kInput};
    if (kind == Kind::kScatter) {
      (is_spoke ? step.receive : step.send) = is_spoke ? in_row(member, root) : in_row(ahead, ahead);
    } else if (is_spoke) {
      step.send = own_block_for(root);
    } else {
      step.send = kind == Kind::kAllgather ? own_block_for(ahead) : Part{};
      step.receive = in_row(behind, behind);
    }
    if (step.send || step.receive) {
      return step;
    }
  }
  return std::nullopt;
}

}  // namespace parlance::collectives
