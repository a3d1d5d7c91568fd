// Each model against a slow and literal reading of its rules, on random traffic.

#include <algorithm>
#include <cmath>
#include <map>
#include <random>
#include <set>

#include "backends/network/models/event_queue.h"
#include "tests/unit/timed/support.h"

namespace parlance::network {
namespace {

using interpret::Delivery;

struct Message {
  Time time = 0;
  Int size = 0;
  std::int32_t sender = 0;
  std::int32_t receiver = 0;
  std::uint32_t sequence = 0;
};

struct Traffic {
  Machine machine;
  std::vector<Message> flights;
};

Traffic random_traffic(unsigned seed) {
  constexpr std::array kShapes{"ring:6", "mesh:3x3", "torus:4x3", "crossbar:5", "fattree:2,3/1,2", "dragonfly:2,2,1,3"};
  std::mt19937 random(seed);
  const auto below = [&](Int limit) { return static_cast<Int>(random()) % limit; };
  Traffic traffic{{{.gap = below(3) * 700'000,
                    .latency = below(3) * 100'000,
                    .hop_latency = 1 + below(2) * 50'000,
                    .bandwidth = 1'000'000'000 + below(2) * 123'456'789,
                    .header_bytes = below(2) * 16,
                    .ports = below(4),
                    .tasks_per_node = 1 + below(2),
                    .share = below(2) == 0 ? Share::kEqual : Share::kByLatency},
                   parse_shape(kShapes[seed % kShapes.size()])}};
  const Int per_node = traffic.machine.figures.tasks_per_node;
  const Int tasks = traffic.machine.topology->nodes() * per_node;
  for (std::uint32_t sequence = 0; sequence < 60; ++sequence) {
    const Message flight{.time = below(8) * kMicrosecond,
                         .size = below(5) * 1000,
                         .sender = static_cast<std::int32_t>(below(tasks)),
                         .receiver = static_cast<std::int32_t>(below(tasks)),
                         .sequence = sequence};
    if (flight.sender / per_node != flight.receiver / per_node) {
      traffic.flights.push_back(flight);
    }
  }
  return traffic;
}

/// By sequence number.
std::map<std::uint32_t, Delivery> deliver_all(const Traffic& traffic, Model model) {
  const auto network =
      make_network(traffic.machine, model, traffic.machine.topology->nodes() * traffic.machine.figures.tasks_per_node);
  network->flights().grow();
  for (const Message& flight : traffic.flights) {
    const interpret::Flight launched{
        .time = flight.time, .sequence = flight.sequence, .sender = flight.sender, .receiver = flight.receiver};
    network->launch(network->flights().add(launched, flight.size));
  }
  std::vector<Delivery> deliveries;
  while (network->next_event() != interpret::kNever) {
    network->step(deliveries);
  }
  std::map<std::uint32_t, Delivery> by_sequence;
  for (const Delivery& delivery : deliveries) {
    by_sequence[network->flights()[delivery.flight].sequence] = delivery;
  }
  EXPECT_EQ(deliveries.size(), traffic.flights.size());
  return by_sequence;
}

struct Route {
  Route(const Machine& machine, const Message& flight)
      : from(static_cast<Node>(flight.sender / machine.figures.tasks_per_node)),
        to(static_cast<Node>(flight.receiver / machine.figures.tasks_per_node)),
        links(static_cast<std::size_t>(machine.topology->longest_route())) {
    links.resize(static_cast<std::size_t>(machine.topology->route(from, to, links.data())));
    latency = machine.figures.latency + std::ssize(links) * machine.figures.hop_latency;
    holding = static_cast<double>(flight.size + machine.figures.header_bytes) * 1e12 /
              static_cast<double>(machine.figures.bandwidth);
  }

  Node from;
  Node to;
  std::vector<LinkId> links;
  Time latency = 0;
  double holding = 0;
};

void check_bookings(const Traffic& traffic, Model model) {
  const Figures& figures = traffic.machine.figures;
  const auto deliveries = deliver_all(traffic, model);
  std::map<Node, std::vector<Message>> queues;
  for (const Message& flight : traffic.flights) {
    queues[Route(traffic.machine, flight).from].push_back(flight);
  }
  std::map<Node, Time> previous;
  std::map<LinkId, Time> links;
  std::array<std::map<Node, std::vector<Time>>, 2> ports;
  Time no_port = 0;
  const auto port = [&](int side, Node node) -> Time& {
    std::vector<Time>& all = ports[side].try_emplace(node, figures.ports).first->second;
    return all.empty() ? (no_port = 0) : *std::ranges::min_element(all);
  };
  for (std::size_t left = traffic.flights.size(); left > 0; --left) {
    std::set<std::pair<Time, Node>> bookings;
    for (auto& [node, queue] : queues) {
      std::ranges::sort(queue, {}, [](const Message& f) { return std::tuple(-f.time, -f.sender, ~f.sequence); });
      if (!queue.empty()) {
        bookings.emplace(std::max({queue.back().time, previous[node], port(0, node)}), node);
      }
    }
    const auto [now, node] = *bookings.begin();
    const Message flight = queues[node].back();
    queues[node].pop_back();
    previous[node] = now;
    const Route route(traffic.machine, flight);
    const auto holding = static_cast<Time>(std::ceil(route.holding));
    Time end = now + holding;
    const auto book = [&, start = now](Time& free) { end = std::max(end, free = std::max(free, start) + holding); };
    if (model == Model::kWormhole) {
      std::ranges::for_each(route.links, [&](LinkId link) { book(links[link]); });
      book(port(1, route.to));
    }
    port(0, node) = std::max(end, now + figures.gap);
    ASSERT_EQ(deliveries.at(flight.sequence).end, end);
    ASSERT_EQ(deliveries.at(flight.sequence).arrival, end + route.latency);
  }
}

TEST(Models, BookAsTheRulesSay) {
  for (unsigned seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    check_bookings(random_traffic(seed), seed % 4 == 3 ? Model::kLogGp : Model::kWormhole);
  }
}

struct Fluid {
  std::uint32_t sequence;
  double start;
  double left;
  double weight;
  std::vector<Int> resources;  ///< ports are negative
  double rate = 0;
};

void share_among(std::vector<Fluid*> unfixed, Int ports) {
  std::map<Int, double> used;
  while (!unfixed.empty()) {
    std::map<Int, double> weights;
    for (const Fluid* flow : unfixed) {
      std::ranges::for_each(flow->resources, [&](Int resource) { weights[resource] += flow->weight; });
    }
    std::pair<double, Int> tightest{HUGE_VAL, 0};
    for (const auto& [resource, weight] : weights) {
      tightest =
          std::min(tightest, {(static_cast<double>(resource < 0 ? ports : 1) - used[resource]) / weight, resource});
    }
    std::erase_if(unfixed, [&](Fluid* flow) {
      const bool is_limited = std::ranges::count(flow->resources, tightest.second) > 0;
      flow->rate = is_limited ? tightest.first * flow->weight : 0;
      std::ranges::for_each(flow->resources, [&](Int resource) { used[resource] += flow->rate; });
      return is_limited;
    });
  }
}

void check_flows(const Traffic& traffic) {
  const Figures& figures = traffic.machine.figures;
  const auto deliveries = deliver_all(traffic, Model::kMaxMin);
  std::vector<Fluid> flows;
  for (const Message& flight : traffic.flights) {
    const Route route(traffic.machine, flight);
    flows.push_back({flight.sequence,
                     static_cast<double>(flight.time + route.latency),
                     route.holding,
                     figures.share == Share::kEqual ? 1 : 1 / static_cast<double>(route.latency),
                     {route.links.begin(), route.links.end()}});
    if (figures.ports > 0) {
      flows.back().resources.insert(flows.back().resources.end(), {-1 - 2 * route.from, -2 - 2 * route.to});
    }
  }
  for (double now = 0; !flows.empty();) {
    std::vector<Fluid*> active;
    std::ranges::for_each(flows, [&](Fluid& flow) { flow.start <= now ? active.push_back(&flow) : void(); });
    share_among(active, figures.ports);
    double next = HUGE_VAL;
    for (const Fluid& flow : flows) {
      next = std::min(next, flow.start > now ? flow.start : now + flow.left / flow.rate);
    }
    std::ranges::for_each(active, [&](Fluid* flow) { flow->left -= flow->rate * (next - now); });
    std::erase_if(flows, [&](const Fluid& flow) {
      const bool has_ended = flow.start <= now && flow.left < 1e-3;
      if (has_ended) {
        // The model rounds each end up to a picosecond, which delays the flows that share with it.
        EXPECT_NEAR(static_cast<double>(deliveries.at(flow.sequence).arrival), next, 20 + 1e-6 * next);
      }
      return has_ended;
    });
    now = next;
  }
}

TEST(Models, LocalSharingEqualsASolveOfAllFlows) {
  for (unsigned seed = 0; seed < 48 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    check_flows(random_traffic(seed));
  }
}

TEST(Models, CarrySizesOnBothSidesOf32Bits) {
  const Machine machine{{.bandwidth = 1'000'000'000}, parse_shape("ring:2")};
  for (const Model model : {Model::kWormhole, Model::kLogGp, Model::kMaxMin}) {
    // One after the other, so that each takes the place of the one before.
    const interpret::Outcome outcome = simulate(
        "For each n in {4G-2, 4G-1, 7, 4G, 1T, 0, 4G+1} "
        "{task 0 sends a n byte message to task 1 then task 1 sends a 0 byte message to task 0}",
        machine, {}, model);
    EXPECT_EQ(outcome.finish_times.at(1), 1000 * (4 * (Int{1} << 32) + 5 + (Int{1} << 40)));
  }
}

TEST(EventQueue, GivesTheLeastTimeAndThenTheLeastKey) {
  std::mt19937_64 random(1);
  EventQueue queue;
  std::multiset<std::pair<Time, std::uint32_t>> expected;
  for (int turn = 0; turn < 50'000; ++turn) {
    if (expected.empty() || random() % 100 < (turn / 1000 % 2 == 0 ? 55 : 25)) {
      const Time time = queue.now() + static_cast<Time>(random() % 4 << random() % 3 * 20);
      const auto first = static_cast<std::uint32_t>(random() % 50);
      for (std::uint32_t key = first, end = first + (random() % 9 == 0 ? 4 : 1); key < end; ++key) {
        queue.push(time, expected.emplace(time, key)->second);
      }
      continue;
    }
    ASSERT_EQ(queue.next_time(), expected.begin()->first);
    ASSERT_EQ(queue.pop(), expected.begin()->second);
    expected.erase(expected.begin());
  }
}

}  // namespace
}  // namespace parlance::network
