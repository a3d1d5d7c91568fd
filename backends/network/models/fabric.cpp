#include "backends/network/models/fabric.h"

#include <fmt/core.h>

#include <algorithm>

#include "backends/interpret/budget.h"

namespace parlance::network {

using interpret::kPicosecondsInSecond;

Time time_to_carry(__int128 bytes, Int bytes_per_second) {
  const __int128 time = (bytes * kPicosecondsInSecond + bytes_per_second - 1) / bytes_per_second;
  if (time >= interpret::kNever) {
    interpret::refuse_time();
  }
  return static_cast<Time>(time);
}

Time holding_time_of(const Figures& figures, Int size) {
  const auto time_of = [&](const SizePoint& point) {
    return time_to_carry(__int128{point.size} + figures.header_bytes, point.value);
  };
  return figures.bandwidth_by_size.empty() ? time_of({size, figures.bandwidth})
                                           : time_at(figures.bandwidth_by_size, size, time_of);
}

Fabric::Fabric(const Machine& machine, Int tasks, const collectives::Choices& choices, double bytes_for_link,
               double bytes_for_node)
    : figures_(machine.figures),
      topology_(machine.topology),
      nodes_in_use_(static_cast<std::size_t>((tasks - 1) / figures_.tasks_per_node + 1)),
      tasks_per_node_(static_cast<std::int32_t>(std::min(figures_.tasks_per_node, tasks))),
      choices_(choices) {
  if (nodes_in_use_ > static_cast<std::size_t>(topology_->nodes())) {
    throw Error(
        fmt::format("{} tasks do not fit on {} nodes of {} each", tasks, topology_->nodes(), figures_.tasks_per_node));
  }
  const auto nodes = static_cast<double>(nodes_in_use_);
  const double links = std::min(static_cast<double>(topology_->link_ids()), nodes * nodes * topology_->longest_route());
  interpret::Budget(tasks).require(links * bytes_for_link + nodes * bytes_for_node, "the links and ports");
}

void Fabric::remember(Int size) const {
  last_carriage_ = {holding_time_of(figures_, size), figures_.gap_at(size), figures_.latency_at(size)};
  last_size_ = size;
}

interpret::Costs Fabric::costs() const {
  return {.send = figures_.send_overhead,
          .receive = figures_.receive_overhead,
          .combine_per_byte = figures_.combine_per_byte,
          .touch_per_byte = figures_.touch_per_byte,
          .eager_limit = figures_.eager_limit,
          .handshake = figures_.handshake != 0};
}

Time Fabric::latency(std::int32_t sender, std::int32_t receiver) const {
  const Node from = node_of(sender);
  const Node to = node_of(receiver);
  return from == to ? figures_.local_latency : latency_over(topology_->route_length(from, to), figures_.latency);
}

std::optional<std::string> Fabric::warning() const {
  const bool has_gap =
      figures_.gap > 0 || std::ranges::any_of(figures_.gap_by_size, [](const SizePoint& at) { return at.value > 0; });
  if (!has_gap || keeps_gap()) {
    return std::nullopt;
  }
  return "the machine's gap is left out of these times: only wormhole and loggp keep one, and not in lockstep or with "
         "ports=0";
}

Time Fabric::quiet_time(FlightId id) const {
  const Flight& flight = flights()[id];
  const Int size = flights().size_of(id);
  const bool is_local = node_of(flight.sender) == node_of(flight.receiver);
  return is_local ? after(figures_.local_latency, time_to_carry(size, figures_.local_bandwidth))
                  : after(latency_of(id), holding_time(size));
}

std::optional<Delivery> Fabric::launch(FlightId id) {
  const Flight& flight = flights()[id];
  if (node_of(flight.sender) != node_of(flight.receiver)) {
    inject(id);
    return std::nullopt;
  }
  const Time end = after(flight.time, time_to_carry(flights().size_of(id), figures_.local_bandwidth));
  return Delivery{id, end, after(end, figures_.local_latency)};
}

collectives::Layout Fabric::layout_of(const plan::TaskSet& members) const {
  return topology_->layout_of(members, figures_.tasks_per_node);
}

collectives::Choice Fabric::choice_for(collectives::Kind kind, const collectives::Layout& layout, Int bytes) const {
  const Time start_up =
      after(after(figures_.send_overhead, figures_.receive_overhead), latency_over(1, figures_.latency));
  const double start_up_bytes =
      static_cast<double>(start_up) * static_cast<double>(figures_.bandwidth) / kPicosecondsInSecond;
  return choices_.of(kind).value_or(collectives::default_choice(kind, layout, bytes, start_up_bytes));
}

}  // namespace parlance::network
