#pragma once

#include <deque>
#include <map>
#include <vector>

#include "backends/interpret/events.h"

namespace parlance::trace {

/// The processors of a collective. A rank is a place among them, from 0.
class Group {
 public:
  Group(std::int32_t number, const plan::TaskSet& members);

  [[nodiscard]] std::int32_t number() const { return number_; }
  [[nodiscard]] const plan::TaskSet& members() const { return members_; }
  [[nodiscard]] Int rank_of(Int processor) const;
  [[nodiscard]] Int processor_at(Int rank) const;

 private:
  std::int32_t number_;
  const plan::TaskSet& members_;
  std::vector<Int> first_ranks_;  ///< by interval
};

/// Each distinct set once, numbered from 0.
class Groups {
 public:
  [[nodiscard]] const Group& of(const plan::TaskSet& members);
  [[nodiscard]] const Group& at(std::int32_t number) const { return groups_[static_cast<std::size_t>(number)]; }

 private:
  std::map<plan::TaskSet, std::size_t> numbers_;
  std::deque<Group> groups_;
};

/// The groups that a trace mentions, in the order of simulated time rather than that of the simulation.
class UsedGroups {
 public:
  void note(const Group& group, const interpret::Event& event);

  /// After the last `note`.
  [[nodiscard]] std::vector<const Group*> put_in_order();

  /// A group's place in that order.
  [[nodiscard]] Int place_of(Int number) const { return uses_[static_cast<std::size_t>(number)].place; }

 private:
  struct Use {
    const Group* group = nullptr;
    std::pair<interpret::Time, Int> first;  ///< when, and on which processor
    Int place = 0;
  };

  std::vector<Use> uses_;
};

}  // namespace parlance::trace
