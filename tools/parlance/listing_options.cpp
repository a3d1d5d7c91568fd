// The options of the commands that describe what Parlance comes with.

#include <memory>

#include "backends/network/machine/description.h"
#include "backends/network/topology/shapes.h"
#include "support/examples.h"
#include "tools/parlance/subcommand.h"

namespace parlance::cli {

std::vector<std::string> example_names() {
  std::vector<std::string> names;
  for (const auto& example : support::list_examples()) {
    names.push_back(example.first);
  }
  return names;
}

std::vector<std::string> machine_names() {
  std::vector<std::string> names;
  for (const network::Description& preset : network::presets()) {
    names.push_back(preset.name);
  }
  return names;
}

Runner declare_topo(Subcommand& command) {
  const auto options = std::make_shared<TopoOptions>();
  command.option("SHAPE", options->shape, "TEXT", "Such as torus:8x8x4, mesh:16x8 or fattree:4,4/1,2").required();
  command.flag("--json", options->json, "Print one JSON document");
  command.footer("Shapes:\n" + network::shape_help());
  return [options] { return topo(*options); };
}

Runner declare_machines(Subcommand& command) {
  const auto options = std::make_shared<MachinesOptions>();
  command.option("NAME", options->name, "TEXT", "The machine to print").suggesting(machine_names);
  return [options] { return machines(*options); };
}

Runner declare_examples(Subcommand& command) {
  const auto options = std::make_shared<ExamplesOptions>();
  command.option("NAME", options->name, "TEXT", "The example to print").suggesting(example_names);
  return [options] { return examples(*options); };
}

}  // namespace parlance::cli
