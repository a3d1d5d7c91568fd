#include "tools/studio/worker/simulation.h"

#include <fmt/core.h>

#include <algorithm>

#include "backends/diagram/diagram.h"
#include "backends/interpret/ticks.h"
#include "backends/network/models/models.h"
#include "tools/studio/fields.h"

namespace parlance::studio {

Scenario scenario_of(const Fields& fields) {
  Scenario scenario{fields.integer("tasks", 1, Scenario::kMostTasks), fields.words("options")};
  if (const std::optional<std::string> name = fields.optional_text("machine")) {
    static const std::vector<network::Description> presets = network::presets();
    const auto preset = std::ranges::find(presets, *name, &network::Description::name);
    if (preset == presets.end()) {
      throw Failure(Reason::kInvalid, "there is no machine called " + *name + "; parlance machines lists them");
    }
    scenario.machine = *preset;
  }
  return scenario;
}

interpret::Options read_options(const ir::Compilation& compilation, const Scenario& scenario) {
  const interpret::OptionChoices choices{.name = compilation.file.name(),
                                         .tasks = scenario.tasks,
                                         .default_seed = 1,
                                         .is_timed = scenario.machine.has_value()};
  interpret::Options given = interpret::read_options(&compilation, choices, scenario.options);
  if (given.help) {
    throw Failure(Reason::kInvalid, *given.help);
  }
  return given;
}

Simulation::Simulation(const ir::Compilation& compilation, Scenario scenario)
    : compilation_(compilation),
      scenario_(std::move(scenario)),
      given_(read_options(compilation, scenario_)),
      session_(compilation) {}

check::Report Simulation::check() {
  return check::check_program(compilation_, {scenario_.tasks}, given_.setup, session_);
}

diagram::Scene Simulation::draw(Int most_events) {
  const network::ModelEntry& model = network::kModels.front();
  std::optional<network::Settled> settled;
  diagram::DiagramOptions wishes{.most_events = most_events};
  if (scenario_.machine) {
    settled = scenario_.machine->settle(scenario_.tasks);
    wishes.is_timed = true;
    wishes.platform =
        fmt::format("predicted for {}, {}, {}", settled->description.name, settled->machine.topology->shape(),
                    settled->machine.figures.lockstep ? "lockstep" : model.name);
    wishes.eager_limit = settled->machine.figures.eager_limit;
  }
  interpret::Setup setup = given_.setup;
  setup.fold_loops_after = 1;
  diagram::Recording recording(compilation_, setup.tasks, wishes);
  interpret::Timeline timeline(setup, recording);
  interpret::Outcome outcome;
  if (settled) {
    outcome = session_.run(setup, *network::make_network(settled->machine, model.model, setup.tasks));
  } else {
    interpret::Ticks ticks(setup.tasks, given_.hierarchy);
    outcome = session_.run(setup, ticks);
  }
  timeline.finish();
  if (outcome.ending != interpret::Ending::kFinished && outcome.ending != interpret::Ending::kFaulted) {
    throw Error(*interpret::Session::abort_message(outcome));
  }
  return lay_out(recording, outcome, compilation_, wishes);
}

}  // namespace parlance::studio
