// Any bytes as a machine file, which is then written again, measured, routed and simulated.

#include "backends/interpret/interpreter.h"
#include "backends/network/machine/machine_file.h"
#include "backends/network/models/models.h"
#include "runtime/values/error.h"
#include "tests/fuzz/target.h"

namespace parlance::fuzz {
namespace {

using namespace network;

/// The state of a model, and a route, grow with the machine.
constexpr std::size_t kMostLinksUsed = 1 << 16;

void check_file(const Description& description) {
  const std::string text = description.file_text();
  require(read_machine_file(text).file_text() == text, "a written machine is read as it was", text);
}

void check_metrics(const Topology& topology) {
  const Metrics metrics = topology.metrics();
  require(metrics.nodes == topology.nodes() && (metrics.links > 0 || metrics.nodes == 1) &&
              metrics.mean_distance.value() <= static_cast<double>(metrics.diameter) &&
              metrics.diameter <= metrics.routed_diameter && metrics.bisection_width <= metrics.links,
          "the metrics agree with each other", topology.shape());
}

void check_route(const Topology& topology, Node from, Node to) {
  std::vector<LinkId> links(static_cast<std::size_t>(topology.longest_route()));
  const int length = topology.route(from, to, links.data());
  require(length == topology.route_length(from, to), "a route has its length", topology.shape());
  for (const LinkId link : std::span(links).first(static_cast<std::size_t>(length))) {
    require(link < topology.link_ids(), "a route's links exist", topology.shape());
  }
  std::ignore = topology.link_name(links.front());
}

void simulate(const Machine& machine, Model model) {
  static const ir::Compilation program = ir::compile("fuzz.ncptl", R"(
    for each size in {0, 100, 1M} {
      all tasks t asynchronously send a size byte message to task (t + 1) mod num_tasks then
      all tasks await completion then
      task 0 multicasts a size byte message to all other tasks then
      all tasks reduce size integers to all tasks
    })");
  require(program.program.has_value(), "the fuzzer's program compiles");
  const Int tasks = std::min<Int>(5, machine.topology->nodes());
  try {
    std::ignore = interpret::interpret(program, {.tasks = tasks}, *make_network(machine, model, tasks));
  } catch (const Error&) {
    return;
  }
}

}  // namespace

void try_input(std::string_view input) {
  Description description;
  Machine machine;
  try {
    description = read_machine_file(input);
    machine = description.settle(std::nullopt).machine;
  } catch (const Error&) {
    return;
  }
  check_file(description);
  const Topology& topology = *machine.topology;
  check_metrics(topology);
  if (topology.nodes() > 1 && topology.link_ids() <= kMostLinksUsed) {
    check_route(topology, 0, topology.nodes() - 1);
    check_route(topology, topology.nodes() / 2, 0);
    simulate(machine, kModels[input.size() % kModels.size()].model);
  }
}

}  // namespace parlance::fuzz
