#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "backends/interpret/joint_plan.h"

namespace parlance::interpret {

/// A processor in a collective.
struct Caller {
  std::int32_t processor = 0;
  Operation operation;
};

/// MPI needs the members of collectives to start them in one order. Blocking ones would hang otherwise, but
/// asynchronous ones would find each other here and not there.
class CallOrder {
 public:
  /// By their sites: two that come at the same turn.
  using Clashes = std::map<std::pair<SiteId, SiteId>, std::pair<Caller, Caller>>;

  void declare(std::int32_t processor, const Operation& operation);
  [[nodiscard]] const Clashes& clashes() const { return clashes_; }

 private:
  /// The calls of one set of members.
  struct Turns {
    std::deque<std::pair<Caller, Int>> open;  ///< who came first to each, and how many are missing
    Int closed = 0;
    std::unordered_map<std::int32_t, Int> taken;  ///< by processor
    bool has_clashed = false;                     ///< so that what follows means nothing
  };

  std::map<plan::TaskSet, Turns> turns_;
  Clashes clashes_;
};

}  // namespace parlance::interpret
