#include "backends/network/machine/description.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <limits>

#include "backends/interpret/interpreter.h"
#include "backends/network/machine/keys.h"
#include "backends/network/machine/machine_file.h"
#include "backends/network/topology/user_text.h"
#include "runtime/values/error.h"
#include "runtime/values/text.h"

namespace parlance::network {
namespace {

constexpr std::size_t kLongestFile = std::size_t{1} << 20;
constexpr Int kTasksWithoutShape = 2;

/// The files of presets/, as string literals made by CMake.
constexpr std::array kPresetFiles{
#include "preset_files.inc"
};

Description load_file(const std::string& path) {
  const std::string bytes = values::read_file(path, kLongestFile);
  const std::string shown = printable(path, std::string::npos);
  try {
    Description machine = read_machine_file(bytes);
    if (machine.name.empty()) {
      machine.name = shown;
    }
    return machine;
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", shown, error.what()));
  }
}

/// A shape can have metrics and yet be too large for the models' tables.
void check_size(const Topology& topology) {
  if (topology.nodes() > interpret::kMostTasks) {
    throw Error(fmt::format("the shape {} has {} nodes, but at most {} can be simulated", topology.shape(),
                            topology.nodes(), interpret::kMostTasks));
  }
  if (topology.link_ids() > std::numeric_limits<LinkId>::max()) {
    throw Error(fmt::format("the shape {} has {} links, which is too many to simulate: the limit is about 2^31",
                            topology.shape(), topology.metrics().links));
  }
}

}  // namespace

std::vector<Description> presets() {
  std::vector<Description> machines(kPresetFiles.size());
  std::ranges::transform(kPresetFiles, machines.begin(), read_machine_file);
  return machines;
}

Description Description::standard() {
  Description machine = load("bgq");
  machine.shape.reset();
  return machine;
}

Description Description::load(const std::string& name_or_path) {
  const std::vector<Description> machines = presets();
  if (const auto preset = std::ranges::find(machines, name_or_path, &Description::name); preset != machines.end()) {
    return *preset;
  }
  std::error_code failure;
  if (std::filesystem::exists(name_or_path, failure) || failure || name_or_path.find('/') != std::string::npos) {
    return load_file(name_or_path);
  }
  std::vector<std::string_view> names(machines.size());
  std::ranges::transform(machines, names.begin(), &Description::name);
  throw Error(fmt::format("the machine {} is neither a preset nor a file; {}", in_quotes(name_or_path),
                          suggestion(name_or_path, names, "presets")));
}

void Description::set_shape(std::string_view text) {
  shape = parse_shape(text)->shape();
  std::erase(assumed, kShapeKey);
}

void Description::set(std::string_view assignment) {
  const std::size_t sign = assignment.find('=');
  if (sign == std::string_view::npos) {
    throw Error(fmt::format("--set takes KEY=VALUE, such as latency=2us, not {}", in_quotes(assignment)));
  }
  const std::string_view key = trimmed(assignment.substr(0, sign));
  if (key == kShapeKey || key == "topology") {
    throw Error(fmt::format("--set has no key '{}'; give the shape with --topology", key));
  }
  if (const std::vector<std::string_view> keys = figure_keys(); std::ranges::find(keys, key) == keys.end()) {
    throw Error(fmt::format("--set has no key {}; {}", in_quotes(key), suggestion(key, keys, "keys")));
  }
  read_figure(*this, key, assignment.substr(sign + 1));
  std::erase(assumed, key);
}

Settled Description::settle(std::optional<Int> tasks) const {
  Settled settled{.machine = {.figures = figures}, .description = *this};
  if (!shape) {
    tasks = tasks.value_or(kTasksWithoutShape);
    interpret::check_task_limits(*tasks);
    settled.description.shape = default_shape((*tasks - 1) / figures.tasks_per_node + 1);
  }
  settled.machine.topology = parse_shape(*settled.description.shape, tie);
  const Topology& topology = *settled.machine.topology;
  check_size(topology);
  if (figures.lockstep && !topology.has_legs()) {
    throw Error(fmt::format("lockstep is true, which needs an xnet, but the shape is {}; add --set lockstep=false",
                            topology.shape()));
  }
  const Int room = topology.nodes() * figures.tasks_per_node;
  settled.tasks = tasks.value_or(room);
  if (settled.tasks > room) {
    throw Error(fmt::format(
        "{} tasks do not fit the shape {}, which holds {} with tasks_per_node={}; give fewer tasks, a larger "
        "--topology or --set tasks_per_node={}",
        settled.tasks, topology.shape(), room, figures.tasks_per_node, (settled.tasks - 1) / topology.nodes() + 1));
  }
  return settled;
}

std::vector<Description::Entry> Description::entries() const {
  std::vector<Entry> result;
  const auto add = [&](std::string_view key, std::string value) {
    result.push_back({std::string(key), std::move(value), std::ranges::find(assumed, key) != assumed.end()});
  };
  if (shape) {
    add(kShapeKey, *shape);
  }
  for (const std::string_view key : figure_keys()) {
    add(key, figure_text(*this, key));
  }
  return result;
}

std::string Description::file_text() const { return machine_file_text(*this); }

}  // namespace parlance::network
