#pragma once

#include <map>

#include "backends/network/models/fabric.h"

namespace parlance::network {

/// A SIMD X-net, on which all elements use one direction and one distance at a time. The messages that are ready at one
/// instant form a batch. Batches take turns, and each lasts for all its distinct legs.
class LockstepNetwork final : public Fabric {
 public:
  LockstepNetwork(const Machine& machine, Int tasks, const collectives::Choices& choices)
      : Fabric(machine, tasks, choices, 0, 0) {}

  [[nodiscard]] Time quiet_time(FlightId id) const override;
  [[nodiscard]] Time next_event() const override { return events_.next_time(); }
  void step(std::vector<Delivery>& deliveries) override;

 private:
  /// By direction and length.
  using LargestSizes = std::map<std::pair<int, int>, Int>;

  void inject(FlightId id) override { events_.push(flights()[id].time, id); }
  void add_legs(FlightId id, LargestSizes& largest) const;
  [[nodiscard]] Time duration_of(const LargestSizes& largest) const;

  Time busy_until_ = 0;
};

}  // namespace parlance::network
