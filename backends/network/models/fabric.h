#pragma once

#include <memory>

#include "backends/network/machine/machine.h"
#include "backends/network/models/event_queue.h"
#include "backends/network/models/zeroed_array.h"

namespace parlance::network {

using interpret::after;
using interpret::Delivery;
using interpret::Flight;
using interpret::FlightId;
using interpret::times;

/// Rounded up to a picosecond. Throws Error if that does not fit.
[[nodiscard]] Time time_to_carry(__int128 bytes, Int bytes_per_second);

/// How long a message of that size holds a link. Throws Error if that does not fit.
[[nodiscard]] Time holding_time_of(const Figures& figures, Int size);

/// What the models have in common: the processors' costs, messages within a node, and the choice of collectives.
class Fabric : public interpret::Network {
 public:
  /// `bytes_for_link` and `bytes_for_node` are the model's state. Throws Error if that cannot fit in memory.
  Fabric(const Machine& machine, Int tasks, const collectives::Choices& choices, double bytes_for_link,
         double bytes_for_node);

  [[nodiscard]] interpret::Costs costs() const final;
  [[nodiscard]] Time latency(std::int32_t sender, std::int32_t receiver) const final;
  [[nodiscard]] std::optional<std::string> warning() const final;
  [[nodiscard]] Time quiet_time(FlightId id) const override;
  std::optional<Delivery> launch(FlightId id) final;
  void rewind() final { events_.rewind(); }
  [[nodiscard]] Int tasks_per_node() const final { return tasks_per_node_; }
  [[nodiscard]] collectives::Layout layout_of(const plan::TaskSet& members) const final;
  [[nodiscard]] collectives::Choice choice_for(collectives::Kind kind, const collectives::Layout& layout,
                                               Int bytes) const final;

 protected:
  /// For a message between two nodes.
  virtual void inject(FlightId id) = 0;

  [[nodiscard]] virtual bool keeps_gap() const { return false; }

  [[nodiscard]] Node node_of(std::int32_t processor) const {
    if (tasks_per_node_ > 1) [[unlikely]] {
      return processor / tasks_per_node_;
    }
    return processor;
  }

  /// What a message's size decides.
  struct Carriage {
    Time holding = 0;
    Time gap = 0;
    Time latency = 0;
  };

  [[nodiscard]] const Carriage& carriage_of(Int size) const {
    if (size != last_size_) {
      remember(size);
    }
    return last_carriage_;
  }

  [[nodiscard]] Time holding_time(Int size) const { return carriage_of(size).holding; }

  [[nodiscard]] Time latency_over(int links, Time fixed_part) const {
    return after(fixed_part, times(links, figures_.hop_latency));
  }

  /// Of a flight between two nodes.
  [[nodiscard]] Time latency_of(FlightId id) const {
    const Flight& flight = flights()[id];
    return latency_over(topology_->route_length(node_of(flight.sender), node_of(flight.receiver)),
                        figures_.latency_at(flights().size_of(id)));
  }

  const Figures figures_;
  const std::shared_ptr<const Topology> topology_;
  const std::size_t nodes_in_use_;
  EventQueue events_;

 private:
  void remember(Int size) const;

  std::int32_t tasks_per_node_;
  collectives::Choices choices_;
  mutable Int last_size_ = -1;
  mutable Carriage last_carriage_;
};

}  // namespace parlance::network
