#pragma once

#include <optional>

#include "backends/check/checker.h"
#include "backends/diagram/options.h"
#include "backends/diagram/scene.h"
#include "backends/interpret/command/options.h"
#include "backends/network/machine/description.h"

namespace parlance::studio {

/// What a request says of how to interpret its program.
struct Scenario {
  static constexpr Int kMostTasks = 65'536;

  Int tasks = 1;
  std::vector<std::string> options;
  std::optional<network::Description> machine;
};

class Fields;  // tools/studio/fields.h

/// A machine is a preset and never a file. Throws a Failure.
[[nodiscard]] Scenario scenario_of(const Fields& fields);

/// Interprets a program that has no errors. It writes no log, so nothing that only a log would show is looked up: no
/// THE VALUE OF and no --comment. Everything here throws Error.
class Simulation {
 public:
  Simulation(const ir::Compilation& compilation, Scenario scenario);

  /// As `parlance check` at this task count.
  [[nodiscard]] check::Report check();

  /// As `parlance draw` with that `--max-events`.
  [[nodiscard]] diagram::Scene draw(Int most_events = diagram::kDefaultMostEvents);

 private:
  const ir::Compilation& compilation_;
  Scenario scenario_;
  interpret::Options given_;
  interpret::Session session_;
};

/// Throws a Failure for options that the program does not take, or that ask for help.
[[nodiscard]] interpret::Options read_options(const ir::Compilation& compilation, const Scenario& scenario);

}  // namespace parlance::studio
