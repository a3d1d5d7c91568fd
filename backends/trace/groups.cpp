#include "backends/trace/groups.h"

#include <algorithm>

namespace parlance::trace {

Group::Group(std::int32_t number, const plan::TaskSet& members) : number_(number), members_(members) {
  Int rank = 0;
  for (const plan::TaskSet::Interval& interval : members.intervals()) {
    first_ranks_.push_back(rank);
    rank += interval.end - interval.begin;
  }
}

Int Group::rank_of(Int processor) const {
  const auto intervals = members_.intervals();
  const auto interval = std::ranges::upper_bound(intervals, processor, {}, &plan::TaskSet::Interval::begin) - 1;
  return first_ranks_[static_cast<std::size_t>(interval - intervals.begin())] + processor - interval->begin;
}

Int Group::processor_at(Int rank) const {
  const auto first = std::ranges::upper_bound(first_ranks_, rank) - 1;
  return members_.intervals()[static_cast<std::size_t>(first - first_ranks_.begin())].begin + rank - *first;
}

const Group& Groups::of(const plan::TaskSet& members) {
  const auto [entry, is_new] = numbers_.try_emplace(members, groups_.size());
  return is_new ? groups_.emplace_back(static_cast<std::int32_t>(entry->second), entry->first) : groups_[entry->second];
}

void UsedGroups::note(const Group& group, const interpret::Event& event) {
  const auto number = static_cast<std::size_t>(group.number());
  uses_.resize(std::max(uses_.size(), number + 1));
  const std::pair now(event.posted, event.processor);
  if (Use& use = uses_[number]; use.group == nullptr || now < use.first) {
    use = {&group, now};
  }
}

std::vector<const Group*> UsedGroups::put_in_order() {
  std::vector<Use*> used;
  for (Use& use : uses_) {
    if (use.group != nullptr) {
      used.push_back(&use);
    }
  }
  std::ranges::stable_sort(used, {}, &Use::first);
  std::vector<const Group*> groups;
  for (Use* const use : used) {
    use->place = std::ssize(groups);
    groups.push_back(use->group);
  }
  return groups;
}

}  // namespace parlance::trace
