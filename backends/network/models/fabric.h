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

/// What the models have in common: the processors' costs, messages within a node, and the choice of collectives.
class Fabric : public interpret::Network {
 public:
  /// `bytes_for_link` and `bytes_for_node` are the model's state. Throws Error if that cannot fit in memory.
  Fabric(const Machine& machine, Int tasks, const collectives::Choices& choices, double bytes_for_link,
         double bytes_for_node);

  [[nodiscard]] interpret::Costs costs() const final;
  [[nodiscard]] Time latency(std::int32_t sender, std::int32_t receiver) const final;
  [[nodiscard]] Time quiet_time(const Flight& flight) const override;
  std::optional<Delivery> launch(FlightId id) final;
  void rewind() final { events_.rewind(); }
  [[nodiscard]] Int tasks_per_node() const final { return tasks_per_node_; }
  [[nodiscard]] collectives::Layout layout_of(const plan::TaskSet& members) const final;
  [[nodiscard]] collectives::Choice choice_for(collectives::Kind kind, const collectives::Layout& layout,
                                               Int bytes) const final;

 protected:
  /// For a message between two nodes.
  virtual void inject(FlightId id) = 0;

  [[nodiscard]] Node node_of(std::int32_t processor) const {
    if (tasks_per_node_ > 1) [[unlikely]] {
      return processor / tasks_per_node_;
    }
    return processor;
  }

  [[nodiscard]] Time latency_over(int links) const {
    return after(figures_.latency, times(links, figures_.hop_latency));
  }

  /// How long a message of that size holds a link.
  [[nodiscard]] Time holding_time(Int size) const {
    if (size != last_size_) {
      last_holding_time_ = time_to_carry(__int128{size} + figures_.header_bytes, figures_.bandwidth);
      last_size_ = size;
    }
    return last_holding_time_;
  }

  const Figures figures_;
  const std::shared_ptr<const Topology> topology_;
  const std::size_t nodes_in_use_;
  EventQueue events_;

 private:
  std::int32_t tasks_per_node_;
  collectives::Choices choices_;
  mutable Int last_size_ = -1;
  mutable Time last_holding_time_ = 0;
};

}  // namespace parlance::network
