#include "backends/network/models/booking.h"

#include <algorithm>
#include <utility>

namespace parlance::network {
namespace {

using interpret::kNoFlight;

constexpr std::size_t kChild = 0;
constexpr std::size_t kSibling = 1;

}  // namespace

BookingNetwork::BookingNetwork(const Machine& machine, Int tasks, const collectives::Choices& choices, bool books_links)
    : Fabric(machine, tasks, choices, books_links ? sizeof(Time) : 0,
             sizeof(Outbox) + 2 * sizeof(Time) * static_cast<double>(machine.figures.ports + 1)),
      books_links_(books_links),
      outboxes_(nodes_in_use_),
      injection_(nodes_in_use_, figures_.ports),
      ejection_(nodes_in_use_, figures_.ports),
      links_(books_links ? topology_->link_ids() : 0),
      route_(books_links ? static_cast<std::size_t>(topology_->longest_route()) : 0) {}

inline FlightId BookingNetwork::meld(FlightId one, FlightId other) {
  if (flights()[other].precedes(flights()[one])) {
    std::swap(one, other);
  }
  flights()[other].links[kSibling] = std::exchange(flights()[one].links[kChild], other);
  return one;
}

/// In pairs from the first, then those from the last.
FlightId BookingNetwork::meld_siblings(FlightId first) {
  FlightId pairs = kNoFlight;
  while (first != kNoFlight) {
    const FlightId second = flights()[first].links[kSibling];
    const FlightId rest = second == kNoFlight ? kNoFlight : flights()[second].links[kSibling];
    const FlightId pair = second == kNoFlight ? first : meld(first, second);
    flights()[pair].links[kSibling] = std::exchange(pairs, pair);
    first = rest;
  }
  FlightId root = kNoFlight;
  while (pairs != kNoFlight) {
    const FlightId pair = std::exchange(pairs, flights()[pairs].links[kSibling]);
    root = root == kNoFlight ? pair : meld(root, pair);
  }
  return root;
}

[[gnu::flatten]] void BookingNetwork::inject(FlightId id) {
  const Node node = node_of(flights()[id].sender);
  Outbox& outbox = outboxes_[static_cast<std::size_t>(node)];
  // Messages mostly come in order, and then form a chain, from which taking the first costs nothing.
  if (const FlightId newest = std::exchange(outbox.newest, id);
      newest != kNoFlight && flights()[newest].precedes(flights()[id])) {
    meld(newest, id);
    return;
  }
  outbox.first = outbox.first == kNoFlight ? id : meld(outbox.first, id);
  if (outbox.first == id) {
    schedule(node);
  }
}

inline void BookingNetwork::schedule(Node node) {
  Outbox& outbox = outboxes_[static_cast<std::size_t>(node)];
  const Time booking =
      std::max({flights()[outbox.first].time, events_.now(), figures_.ports > 0 ? injection_.earliest(node) : 0});
  if (std::exchange(outbox.booking, booking) != booking) {
    events_.push(booking, static_cast<std::uint32_t>(node));
  }
}

[[gnu::flatten]] void BookingNetwork::step(std::vector<Delivery>& deliveries) {
  const auto node = static_cast<Node>(events_.pop());
  const Time now = events_.now();
  Outbox& outbox = outboxes_[static_cast<std::size_t>(node)];
  if (outbox.booking != now) {
    return;
  }
  const FlightId id = outbox.first;
  const Flight& flight = flights()[id];
  const Node destination = node_of(flight.receiver);
  const Carriage& carriage = carriage_of(flights().size_of(id));
  const Time holding = carriage.holding;

  Time end = after(now, holding);
  const auto book = [&](Time& free) {
    free = after(std::max(free, now), holding);
    end = std::max(end, free);
  };
  const int length =
      books_links_ ? topology_->route(node, destination, route_.data()) : topology_->route_length(node, destination);
  for (int hop = 0; books_links_ && hop < length; ++hop) {
    book(links_[route_[static_cast<std::size_t>(hop)]]);
  }
  if (figures_.ports > 0) {
    if (books_links_) {
      Time free = ejection_.earliest(destination);
      book(free);
      ejection_.hold_earliest_until(destination, free);
    }
    injection_.hold_earliest_until(node, std::max(end, after(now, carriage.gap)));
  }
  deliveries.push_back({id, end, after(end, latency_over(length, carriage.latency))});

  outbox = {.first = meld_siblings(flight.links[kChild]), .newest = outbox.newest == id ? kNoFlight : outbox.newest};
  if (outbox.first != kNoFlight) {
    schedule(node);
  }
}

}  // namespace parlance::network
