#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "runtime/execute/event_type.h"
#include "runtime/log/entry.h"

namespace parlance::execute {

/// Where one processor's time went, by type of event.
class Profile {
 public:
  void add(EventType type, Int nanoseconds) {
    Tally& tally = tallies_[static_cast<std::size_t>(type)];
    tally.nanoseconds += nanoseconds;
    ++tally.count;
  }

  /// Notes how many events are in memory at once.
  void hold(std::size_t events) { most_events_ = std::max(most_events_, events); }

  /// For a log's epilogue.
  [[nodiscard]] log::Entries entries() const;

  /// For standard error.
  [[nodiscard]] std::string lines(Int processor) const;

 private:
  struct Tally {
    Int nanoseconds = 0;
    Int count = 0;

    /// Microseconds, count and average.
    [[nodiscard]] std::string figures() const;
  };

  std::array<Tally, kEventNames.size()> tallies_{};
  std::size_t most_events_ = 0;
};

}  // namespace parlance::execute
