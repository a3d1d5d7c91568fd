#pragma once

#include "backends/network/models/fabric.h"
#include "backends/network/models/ports.h"

namespace parlance::network {

/// `wormhole`, and `loggp` when links are not booked. A node sends its ready messages in order, each when a port is
/// free. A message then takes its turn on each link of its route and on a port of its destination, and is through when
/// the most delayed of those has served it. It never holds one while it waits for another, so no topology can deadlock.
class BookingNetwork final : public Fabric {
 public:
  BookingNetwork(const Machine& machine, Int tasks, const collectives::Choices& choices, bool books_links);

  [[nodiscard]] Time next_event() const override { return events_.next_time(); }
  void step(std::vector<Delivery>& deliveries) override;

 private:
  struct Outbox {
    Time booking = interpret::kNever;       ///< of the first; any other event for this node is stale
    FlightId first = interpret::kNoFlight;  ///< the root of a pairing heap, whose links are the child and the sibling
    FlightId newest = interpret::kNoFlight;
  };

  void inject(FlightId id) override;
  [[nodiscard]] bool keeps_gap() const override { return figures_.ports > 0; }
  void schedule(Node node);
  FlightId meld(FlightId one, FlightId other);
  FlightId meld_siblings(FlightId first);

  bool books_links_;
  std::vector<Outbox> outboxes_;
  Ports injection_;
  Ports ejection_;
  ZeroedArray<Time> links_;  ///< when each is free
  std::vector<LinkId> route_;
};

}  // namespace parlance::network
