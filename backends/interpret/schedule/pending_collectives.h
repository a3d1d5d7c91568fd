#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "backends/interpret/budget.h"
#include "backends/interpret/schedule/task.h"

namespace parlance::interpret {

/// One execution of an asynchronous collective. It may outlast its piece of the plan.
struct Execution {
  [[nodiscard]] bool is_started_by(collectives::Member member) const {
    return static_cast<std::int32_t>(collective->times_started[static_cast<std::size_t>(member)] - ordinal) > 0;
  }

  Operation operation;
  Collective* collective = nullptr;  ///< the operation's
  std::uint32_t ordinal = 0;         ///< among that one's executions
  std::int32_t tag = 0;              ///< of its messages; negative, and no other's
  Attendance attendance;

  // In ticks.
  std::optional<Time> delivered;
  ShareId waiting = kNoShare;  ///< for that; the first of a chain
};

/// A member's part in an execution, from its start until an await has taken it.
struct Share {
  std::shared_ptr<Execution> execution;
  Time time = 0;  ///< its own clock
  std::int32_t processor = 0;
  Seat seat = 0;
  std::uint32_t sequence = 0;  ///< as in Completion
  ShareId earlier = kNoShare;  ///< with the same processor and name
  ShareId next_waiting = kNoShare;
  bool is_finished = false;
};

/// Finds the execution that a member starts: its k-th start of a collective belongs with every other member's k-th.
class PendingCollectives {
 public:
  PendingCollectives(Int processors, std::size_t sites, const Budget& budget);

  /// Throws TooLarge.
  ShareId start(std::int32_t processor, Seat seat, const Operation& operation, Time time);
  void remove(ShareId id);

  /// Shares stay where they are.
  Share& operator[](ShareId id) { return shares_[id]; }
  const Share& operator[](ShareId id) const { return shares_[id]; }

  [[nodiscard]] std::uint32_t last_sequence_of(std::int32_t processor) const {
    return sequences_[static_cast<std::size_t>(processor)] - 1;
  }

  /// Those that some member has not started, oldest first.
  [[nodiscard]] std::vector<const Execution*> unfilled() const;

 private:
  using Key = std::pair<const Collective*, std::uint32_t>;

  struct Hash {
    std::size_t operator()(const Key& key) const { return std::hash<const Collective*>()(key.first) + key.second; }
  };

  ShareId allocate();

  std::size_t processors_;
  const Budget& budget_;
  std::int32_t highest_tag_;
  std::int32_t next_tag_;
  std::deque<Share> shares_{1};
  ShareId free_ = kNoShare;
  std::vector<std::uint32_t> sequences_;
  std::unordered_map<Key, std::shared_ptr<Execution>, Hash> unfilled_;
};

}  // namespace parlance::interpret
