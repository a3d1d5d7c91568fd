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
  explicit PathTracker(Int processors) : processors_(static_cast<std::size_t>(processors)) {}

  void spend(std::int32_t processor, SiteId site, Time PathShare::* activity, Time span) {
    of(processor).clock.add(site, activity, span);
  }

  void on_send(FlightId id, std::int32_t sender);

  /// For a receive that a send will wait for. It is the k-th of its channel, as that send is.
  void on_awaited_receive(std::int32_t receiver, std::int32_t sender, std::int32_t tag);

  /// The flight has become ready.
  void on_rendezvous(FlightId id, const Flight& flight, std::int32_t tag, Time request_arrival);

  /// `flight.time` is still when it was ready.
  void on_delivery(const Flight& flight, const Delivery& delivery, Time quiet_time);

  // The processor's clock moves on to one of these, if that is later.
  void wait_for_arrival(std::int32_t processor, FlightId id) { of(processor).clock.take_if_later(flights_[id]); }
  void wait_for_ends(std::int32_t processor, Flight::Waiter waiter);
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

  Processor& of(std::int32_t processor) { return processors_[static_cast<std::size_t>(processor)]; }
  [[nodiscard]] const Path& latest() const;

  std::vector<Processor> processors_;
  std::deque<Path> flights_;
  std::multimap<std::tuple<std::int32_t, std::int32_t, std::int32_t>, Path> receives_;
};

}  // namespace parlance::interpret
