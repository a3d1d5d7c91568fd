#include "backends/network/models/lockstep.h"

#include <span>

#include "runtime/values/error.h"

namespace parlance::network {

void LockstepNetwork::add_legs(FlightId id, LargestSizes& largest) const {
  const Flight& flight = flights()[id];
  std::array<Leg, 2> legs;
  const int count = topology_->legs(node_of(flight.sender), node_of(flight.receiver), legs.data());
  if (count == 0) {
    throw Error("only an X-net can run in lockstep; use --set lockstep=false");
  }
  for (const Leg& leg : std::span(legs).first(static_cast<std::size_t>(count))) {
    Int& size = largest[{leg.direction, leg.length}];
    size = std::max(size, flights().size_of(id));
  }
}

Time LockstepNetwork::duration_of(const LargestSizes& largest) const {
  Time duration = 0;
  Int largest_of_all = 0;
  for (const auto& [leg, size] : largest) {
    largest_of_all = std::max(largest_of_all, size);
    duration = after(duration, times(leg.second, after(figures_.hop_latency, holding_time(size))));
  }
  return after(duration, figures_.latency_at(largest_of_all));
}

Time LockstepNetwork::quiet_time(FlightId id) const {
  if (const Flight& flight = flights()[id]; node_of(flight.sender) == node_of(flight.receiver)) {
    return Fabric::quiet_time(id);
  }
  LargestSizes largest;
  add_legs(id, largest);
  return duration_of(largest);
}

// Nothing is delivered before the batch is closed, so no task can add to it meanwhile.
void LockstepNetwork::step(std::vector<Delivery>& deliveries) {
  const std::size_t first = deliveries.size();
  LargestSizes largest;
  do {
    add_legs(deliveries.emplace_back(Delivery{events_.pop()}).flight, largest);
  } while (events_.next_time() == events_.now());
  busy_until_ = after(std::max(busy_until_, events_.now()), duration_of(largest));
  for (Delivery& delivery : std::span(deliveries).subspan(first)) {
    delivery.end = delivery.arrival = busy_until_;
  }
}

}  // namespace parlance::network
