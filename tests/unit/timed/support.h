#pragma once

#include <gtest/gtest.h>

#include "backends/interpret/interpreter.h"
#include "backends/network/models/models.h"
#include "backends/network/topology/shapes.h"

namespace parlance::network {

using interpret::Time;

inline constexpr Time kMicrosecond = interpret::kPicosecondsInMicrosecond;

/// Keeps what a program prints.
class Printout final : public interpret::Scribe {
 public:
  [[nodiscard]] bool may_keep_log_of(Int /*processor*/) override { return false; }
  void begin(const plan::TaskSet& /*loggers*/, values::DataFiles& /*files*/) override {}
  void output(std::string_view line) override { lines.emplace_back(line); }
  [[nodiscard]] bool keeps_log_of(Int /*processor*/) const override { return false; }
  void log(Int /*processor*/, const log::ColumnSpec& /*column*/, double /*value*/) override {}
  void compute_aggregates(Int /*processor*/) override {}
  void end_table(Int /*processor*/) override {}
  [[nodiscard]] std::string value_of(Int /*processor*/, std::string_view /*key*/) override { return ""; }
  void warn(const std::string& /*text*/) override {}

  std::vector<std::string> lines;
};

/// The tasks fill the machine, unless the setup has more than one.
inline interpret::Outcome simulate(const std::string& source, const Machine& machine, interpret::Setup setup = {},
                                   Model model = Model::kWormhole, const collectives::Choices& choices = {}) {
  const ir::Compilation compilation = ir::compile("test.ncptl", source);
  if (!compilation.program) {
    throw std::logic_error(source + "\n" + compilation.diagnostics[0].message);
  }
  setup.tasks = setup.tasks > 1 ? setup.tasks : machine.topology->nodes() * machine.figures.tasks_per_node;
  return interpret::interpret(compilation, setup, *make_network(machine, model, setup.tasks, choices));
}

}  // namespace parlance::network
