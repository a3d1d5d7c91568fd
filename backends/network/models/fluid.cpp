#include "backends/network/models/fluid.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/values/error.h"

namespace parlance::network {
namespace {

using interpret::kNever;
using interpret::kNoFlight;

/// Freed items keep their vectors' memory.
template <typename Item>
std::uint32_t take_free(interpret::Pool<Item>& items) {
  if (items.is_full()) {
    items.grow();
  }
  return items.take();
}

/// Flows and resources are too many for the cache, and in no simple order, so they are fetched this many turns early.
constexpr std::size_t kAhead = 8;

template <typename Item>
void fetch(const Item& item) {
  __builtin_prefetch(&item);
  __builtin_prefetch(reinterpret_cast<const char*>(&item + 1) - 1);
}

/// Up, but not for what is only the error of the arithmetic.
Time round_up(double picoseconds) {
  const double below = std::floor(picoseconds);
  const double whole = picoseconds - below > std::min(0.5, 1e-6 + 1e-14 * below) ? below + 1 : below;
  return whole < 0x1p63 ? static_cast<Time>(whole) : kNever;
}

}  // namespace

FluidNetwork::FluidNetwork(const Machine& machine, Int tasks, const collectives::Choices& choices)
    : Fabric(machine, tasks, choices, sizeof(Index), sizeof(Flow) + 3 * sizeof(Resource)),
      resource_of_id_(topology_->link_ids() + 2 * nodes_in_use_),
      route_(static_cast<std::size_t>(topology_->longest_route())) {
  if (figures_.share == Share::kByLatency && figures_.latency == 0 && figures_.hop_latency == 0) {
    throw Error("share=rtt weighs each flow by its latency, so latency or hop_latency must be above 0");
  }
}

void FluidNetwork::inject(FlightId id) {
  const Flight& flight = flights()[id];
  const Time wait = latency_of(id);
  const Index index = take_free(flows_);
  Flow& flow = flows_[index];
  flow.flight = id;
  flow.has_started = false;
  flow.weight = 1;
  if (figures_.share == Share::kByLatency) {
    // A weight belongs to the route, whatever the size.
    flow.weight /=
        static_cast<double>(figures_.latency_by_size.empty() ? wait : latency(flight.sender, flight.receiver));
  }
  flow.due = after(flight.time, wait);
  flow.resources.clear();
  events_.push(flow.due, index);
}

void FluidNetwork::step(std::vector<Delivery>& deliveries) {
  if (has_changes() && events_.next_time() != events_.now()) {
    share_anew();
    return;
  }
  const Index index = events_.pop();
  fetch(flows_[events_.coming_key(kAhead).value_or(index)]);
  const Flow& flow = flows_[index];
  if (flow.flight == kNoFlight || flow.due != events_.now()) {
    return;
  }
  if (flow.has_started || holding_time(flights().size_of(flow.flight)) == 0) {
    end(index, deliveries);
  } else {
    start(index);
  }
}

void FluidNetwork::start(Index index) {
  Flow& flow = flows_[index];
  const Flight& flight = flights()[flow.flight];
  const Int size = flights().size_of(flow.flight);
  flow.has_started = true;
  flow.rate = 0;
  flow.left = figures_.bandwidth_by_size.empty()
                  ? (static_cast<double>(size) + static_cast<double>(figures_.header_bytes)) *
                        (1e12 / static_cast<double>(figures_.bandwidth))
                  : static_cast<double>(holding_time(size));
  flow.since = events_.now();
  flow.due = kNever;
  const Node from = node_of(flight.sender);
  const Node to = node_of(flight.receiver);
  for (const LinkId link :
       std::span(route_).first(static_cast<std::size_t>(topology_->route(from, to, route_.data())))) {
    use(index, link, false);
  }
  if (figures_.ports > 0) {
    use(index, topology_->link_ids() + 2 * static_cast<std::size_t>(from), true);
    use(index, topology_->link_ids() + 2 * static_cast<std::size_t>(to) + 1, true);
  }
}

void FluidNetwork::use(Index flow, std::size_t id, bool is_port) {
  Index& index = resource_of_id_[id];
  if (index == 0) {
    index = take_free(resources_);
    Resource& resource = resources_[index];
    resource.id = id;
    resource.is_port = is_port;
    resource.can_limit = false;
  }
  resources_[index].flows.push_back(flow);
  flows_[flow].resources.push_back(index);
  note_change(index);
}

void FluidNetwork::end(Index index, std::vector<Delivery>& deliveries) {
  Flow& flow = flows_[index];
  deliveries.push_back({std::exchange(flow.flight, kNoFlight), events_.now(), events_.now()});
  flow.resources.empty() ? flows_.remove(index) : ended_.push_back(index);
}

void FluidNetwork::note_change(Index index) {
  if (!std::exchange(resources_[index].is_changed, true)) {
    changed_.push_back(index);
  }
}

template <typename Visit>
void FluidNetwork::for_each_flow(const std::vector<Index>& flows, Visit visit) {
  for (std::size_t i = 0; i < flows.size(); ++i) {
    if (i + 2 * kAhead < flows.size()) {
      fetch(flows_[flows[i + 2 * kAhead]]);
      for (const Index resource : flows_[flows[i + kAhead]].resources) {
        fetch(resources_[resource]);
      }
    }
    visit(flows[i]);
  }
}

void FluidNetwork::share_anew() {
  drop_ended_flows();
  ++visit_;
  for_each_flow(seeds_, [this](Index seed) {
    if (flows_[seed].visit != visit_) {
      gather_from(seed);
      fill();
      schedule_first_ends();
    }
  });
}

/// Leaves in `seeds_` the flows whose rates may have changed.
void FluidNetwork::drop_ended_flows() {
  has_ended_.resize(flows_.capacity());
  for_each_flow(ended_, [this](Index flow) {
    has_ended_[flow] = true;
    std::ranges::for_each(flows_[flow].resources, [this](Index resource) { note_change(resource); });
  });
  seeds_.clear();
  for (std::size_t i = 0; i < changed_.size(); ++i) {
    fetch(resources_[changed_[std::min(i + kAhead, changed_.size() - 1)]]);
    const Index index = changed_[i];
    Resource& resource = resources_[index];
    resource.is_changed = false;
    const auto ended = std::ranges::remove_if(resource.flows, [this](Index flow) -> bool { return has_ended_[flow]; });
    resource.flows.erase(ended.begin(), ended.end());
    const bool could_limit = resource.can_limit;
    resource.can_limit = !resource.is_port || std::ssize(resource.flows) > figures_.ports;
    if (could_limit || resource.can_limit) {
      seeds_.insert(seeds_.end(), resource.flows.begin(), resource.flows.end());
    }
    if (resource.flows.empty()) {
      resource_of_id_[resource.id] = 0;
      resources_.remove(index);
    }
  }
  changed_.clear();
  for (const Index flow : ended_) {
    has_ended_[flow] = false;
    flows_.remove(flow);
  }
  ended_.clear();
}

void FluidNetwork::gather_from(Index seed) {
  connected_.assign(1, seed);
  bottlenecks_.clear();
  flows_[seed].visit = visit_;
  for (std::size_t next = 0; next < connected_.size(); ++next) {
    flows_[connected_[next]].is_fixed = false;
    for (const Index index : flows_[connected_[next]].resources) {
      Resource& resource = resources_[index];
      if (!resource.can_limit || std::exchange(resource.visit, visit_) == visit_) {
        continue;
      }
      resource.spare = resource.is_port ? static_cast<double>(figures_.ports) : 1;
      resource.unfixed = static_cast<std::uint32_t>(resource.flows.size());
      resource.weight = 0;
      for (const Index flow : resource.flows) {
        resource.weight += flows_[flow].weight;
        if (std::exchange(flows_[flow].visit, visit_) != visit_) {
          connected_.push_back(flow);
        }
      }
      bottlenecks_.emplace_back(resource.spare / resource.weight, index);
    }
  }
}

// The resource that offers least for each unit of weight fixes its flows' rates. What the others offer can only grow by
// that, so their places in the heap are corrected when they come to its top.
void FluidNetwork::fill() {
  if (connected_.size() == 1) {
    set_rate(flows_[connected_[0]], 1);
    return;
  }
  std::ranges::make_heap(bottlenecks_, std::greater());
  for (std::size_t unfixed = connected_.size(); unfixed > 0;) {
    std::ranges::pop_heap(bottlenecks_, std::greater());
    const Resource& bottleneck = resources_[bottlenecks_.back().second];
    const double offer = bottleneck.unfixed > 0 ? bottleneck.spare / bottleneck.weight : 0;
    if (offer > bottlenecks_.back().first) {
      bottlenecks_.back().first = offer;
      std::ranges::push_heap(bottlenecks_, std::greater());
      continue;
    }
    bottlenecks_.pop_back();
    for (std::size_t i = 0; bottleneck.unfixed > 0; ++i) {
      Flow& flow = flows_[bottleneck.flows[i]];
      if (std::exchange(flow.is_fixed, true)) {
        continue;
      }
      --unfixed;
      set_rate(flow, offer * flow.weight);
      for (const Index index : flow.resources) {
        resources_[index].spare -= flow.rate;
        resources_[index].weight -= flow.weight;
        --resources_[index].unfixed;
      }
    }
  }
}

void FluidNetwork::set_rate(Flow& flow, double rate) {
  if (rate == flow.rate) {
    return;
  }
  const Time now = events_.now();
  flow.left = std::max(0.0, flow.left - flow.rate * static_cast<double>(now - flow.since));
  // A flow that is alone takes exactly what it does in the other models, however long.
  const Time span =
      flow.rate == 0 && rate == 1 ? holding_time(flights().size_of(flow.flight)) : round_up(flow.left / rate);
  flow.since = now;
  flow.rate = rate;
  flow.due = span < kNever - now ? now + span : kNever;
}

// When one of these ends, all the others are visited again, so they need no events yet.
void FluidNetwork::schedule_first_ends() {
  Time first = kNever;
  for (const Index index : connected_) {
    first = std::min(first, flows_[index].due);
  }
  if (first == kNever) {
    interpret::refuse_time();
  }
  for (const Index index : connected_) {
    if (flows_[index].due == first) {
      events_.push(first, index);
    }
  }
}

}  // namespace parlance::network
