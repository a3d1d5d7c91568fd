#pragma once

#include <deque>
#include <map>
#include <tuple>
#include <vector>

#include "backends/interpret/network.h"

namespace parlance::interpret {

/// Finds the critical path as the run goes. Each processor and each message carries the sums, by statement, of the
/// chain that decided its time, so memory does not grow with the length of the run.
class PathTracker {
 public:
  /// A processor's number, or a higher one for a member's part in a pending collective.
  using Clock = std::int32_t;

  /// The sends that a clock waits for together.
  struct Ends {
    Clock clock = 0;
    Flight::Waiter waiter{};
    NameId name = kUnnamed;
  };

  explicit PathTracker(Int processors) : processors_(static_cast<std::size_t>(processors)) {}

  void spend(Clock clock, SiteId site, Time PathShare::* activity, Time span) {
    of(clock).clock.add(site, activity, span);
  }

  /// Starts a pending collective's clock at the processor's.
  void branch(std::int32_t processor, Clock clock);

  void on_send(FlightId id, Clock clock);

  /// For a receive that a send will wait for. It is the k-th of its channel, as that send is.
  void on_awaited_receive(std::int32_t receiver, std::int32_t sender, std::int32_t tag, Clock clock);

  /// The flight has become ready.
  void on_rendezvous(FlightId id, const Flight& flight, SiteId site, std::int32_t tag, Time request_arrival);

  /// `flight.time` is still when it was ready.
  void on_delivery(const Flight& flight, SiteId site, const Delivery& delivery, Time quiet_time, const Ends& ends);

  // The clock moves on to one of these, if that is later.
  void wait_for_arrival(Clock clock, FlightId id) { of(clock).clock.take_if_later(flights_[id]); }
  void wait_for_ends(const Ends& ends) { of(ends.clock).clock.take_if_later(last_of(ends)); }
  void join(Clock clock, Clock other) { of(clock).clock.take_if_later(of(other).clock); }
  void wait_for_all();

  [[nodiscard]] std::vector<PathShare> longest() const;

 private:
  struct Path {
    Time total = 0;
    std::vector<PathShare> shares;  ///< by ascending site

    void add(SiteId site, Time PathShare::* activity, Time span);
    void take_if_later(const Path& other);
  };

  struct Processor {
    Path clock;
    Path end_of_call;
    Path last_awaited_end;
  };

  Processor& of(Clock clock) {
    const auto index = static_cast<std::size_t>(clock);
    return index < processors_.size() ? processors_[index] : branches_[index - processors_.size()];
  }

  Path& last_of(const Ends& ends);
  [[nodiscard]] const Path& latest() const;

  std::vector<Processor> processors_;
  std::deque<Processor> branches_;
  std::map<std::pair<Clock, NameId>, Path> last_named_ends_;
  std::deque<Path> flights_;
  std::multimap<std::tuple<std::int32_t, std::int32_t, std::int32_t>, Path> receives_;
};

}  // namespace parlance::interpret
