#include "runtime/collectives/layout.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <unordered_map>

#include "runtime/values/error.h"

namespace parlance::collectives {
namespace {

/// So that the sum of two members' numbers fits a Member.
constexpr Int kMostMembers = Int{1} << 30;

}  // namespace

void Layout::add_dimension(Member length) {
  if (length < 1 || Int{members_} * length > kMostMembers) {
    throw Error("a collective must have from 1 to " + std::to_string(kMostMembers) + " members");
  }
  if (length > 1) {
    dimensions_.push_back({length, members_, members_});
    members_ *= length;
  }
}

Layout Layout::grid(std::span<const Side> sides, Member tasks_per_node) {
  Layout layout;
  layout.is_grid_ = true;
  layout.add_dimension(tasks_per_node);
  const std::size_t first_side = layout.dimensions_.size();
  for (const Side& side : sides) {
    layout.add_dimension(side.length);
    layout.has_ring_ = layout.has_ring_ || (side.wraps && side.length >= 3);
  }
  Member stride = layout.members_;
  for (Dimension& dimension : std::span(layout.dimensions_).subspan(first_side)) {
    stride /= dimension.length;
    dimension.list_stride = stride;
  }
  return layout;
}

Layout Layout::switched(std::span<const Member> fanouts, Member tasks_per_node) {
  Layout layout;
  layout.add_dimension(tasks_per_node);
  for (const Member fanout : fanouts) {
    layout.add_dimension(fanout);
  }
  return layout;
}

Layout Layout::of_hosts(std::span<const std::int32_t> hosts) {
  Layout layout;
  layout.add_dimension(static_cast<Member>(std::min<std::size_t>(hosts.size(), kMostMembers + 1)));

  std::unordered_map<std::int32_t, std::size_t> numbers;
  std::vector<Member> sizes;
  for (const std::int32_t host : hosts) {
    const auto [entry, is_new] = numbers.try_emplace(host, sizes.size());
    if (is_new) {
      sizes.push_back(0);
    }
    ++sizes[entry->second];
  }
  std::vector<Member> starts(sizes.size() + 1);
  std::partial_sum(sizes.begin(), sizes.end(), starts.begin() + 1);
  if (std::ranges::count(sizes, sizes.front()) == std::ssize(sizes)) {
    layout = switched(std::array{static_cast<Member>(sizes.size())}, sizes.front());
  } else {
    layout.host_starts_ = starts;
  }

  std::vector<Member> positions;
  positions.reserve(hosts.size());
  for (const std::int32_t host : hosts) {
    positions.push_back(starts[numbers[host]]++);
  }
  if (!std::ranges::is_sorted(positions)) {
    layout.by_position_.resize(positions.size());
    for (std::size_t member = 0; member < positions.size(); ++member) {
      layout.by_position_[static_cast<std::size_t>(positions[member])] = static_cast<Member>(member);
    }
    layout.positions_ = std::move(positions);
  }
  return layout;
}

Layout::Line Layout::line(int dimension, Member member) const {
  const Dimension& along = dimensions_[static_cast<std::size_t>(dimension)];
  const Member position = position_of(member);
  const Member index = position / along.stride % along.length;
  return {along.length, index, position - index * along.stride, along.stride};
}

Member Layout::host_at(Member position) const {
  return static_cast<Member>(std::ranges::upper_bound(host_starts_, position) - host_starts_.begin()) - 1;
}

std::optional<Layout::Branch> Layout::branch(int level, Member member, Member root) const {
  const Member position = position_of(member);
  const Member origin = position_of(root);
  if (host_starts_.empty()) {
    const Dimension& along = dimensions_[static_cast<std::size_t>(level)];
    if (position % along.stride != origin % along.stride) {
      return std::nullopt;
    }
    return Branch{line(level, member), origin / along.stride % along.length};
  }
  // The root stands for its own host, and the first member for any other.
  const Member host = host_at(position);
  const Member roots_host = host_at(origin);
  const Member start = host_starts_[static_cast<std::size_t>(host)];
  const Member leader = host == roots_host ? origin : start;
  if (level == 0) {
    return Branch{{host_starts_[static_cast<std::size_t>(host) + 1] - start, position - start, start}, leader - start};
  }
  if (position != leader) {
    return std::nullopt;
  }
  return Branch{{static_cast<Member>(host_starts_.size()) - 1, host}, roots_host};
}

Member Layout::member_in(int level, const Branch& branch, Member index, Member root) const {
  if (host_starts_.empty() || level == 0) {
    return member_in(branch.line, index);
  }
  return index == branch.holder ? root : member_at(host_starts_[static_cast<std::size_t>(index)]);
}

Member Layout::place_in_list(Member member) const {
  const Member position = position_of(member);
  Member place = 0;
  for (const Dimension& dimension : dimensions_) {
    place += position / dimension.stride % dimension.length * dimension.list_stride;
  }
  return place;
}

Member Layout::member_in_list(Member place) const {
  Member position = 0;
  for (const Dimension& dimension : dimensions_) {
    position += place / dimension.list_stride % dimension.length * dimension.stride;
  }
  return member_at(position);
}

}  // namespace parlance::collectives
