#pragma once

#include "backends/interpret/events.h"

namespace parlance::interpret {

/// What one operation costs its own processor.
struct Pace {
  Time cost = 0;                   ///< it is done no sooner than this after it is posted
  Time gap = 0;                    ///< the next is posted this long after it is done
  bool waits_for_receive = false;  ///< a send that is complete only once its receive has been posted
  bool may_be_free = false;        ///< no cost for an AWAIT with nothing pending, or a member that gets no result
};

/// Says when things happen. The scheduler alone decides what matches what and who waits for whom.
class TimingModel {
 public:
  virtual ~TimingModel() = default;

  /// Asked once for each operation that processors share. `amount` is as in Event.
  [[nodiscard]] virtual Pace pace_of(EventKind kind, bool asynchronous, Int amount) const = 0;

  /// When a message that is sent at `posted` arrives.
  [[nodiscard]] virtual Time arrival(Int sender, Int receiver, Int size, Time posted) = 0;

  /// When a collective's data, all of which is ready at `ready`, has reached the members from `lowest` to `highest`.
  [[nodiscard]] virtual Time collective_arrival(Int lowest, Int highest, Time ready) = 0;

  /// What `elapsed_usecs` makes of a span of time.
  [[nodiscard]] virtual double microseconds(Time span) const = 0;
};

}  // namespace parlance::interpret
