#pragma once

#include <algorithm>
#include <initializer_list>
#include <stdexcept>

#include "backends/interpret/command/options.h"
#include "backends/network/machine/description.h"
#include "backends/network/models/models.h"
#include "tools/results/log_reader.h"

namespace parlance::calibrate {

/// Keeps processor 0's tables.
class TableKeeper final : public interpret::Scribe {
 public:
  [[nodiscard]] bool may_keep_log_of(Int processor) override { return processor == 0; }
  void begin(const plan::TaskSet& /*loggers*/, values::DataFiles& /*files*/) override {}
  void output(std::string_view /*line*/) override {}
  [[nodiscard]] bool keeps_log_of(Int processor) const override { return processor == 0; }
  void log(Int /*processor*/, const log::ColumnSpec& column, double value) override { table_.add(column, value); }
  [[nodiscard]] std::string value_of(Int /*processor*/, std::string_view /*key*/) override { return ""; }
  void warn(const std::string& /*text*/) override {}

  void compute_aggregates(Int /*processor*/) override {
    if (const auto failure = table_.compute_aggregates()) {
      throw std::logic_error(failure->what());
    }
  }

  void end_table(Int processor) override {
    compute_aggregates(processor);
    results::Table& table = kept.tables.emplace_back();
    for (const log::PrintedColumn* column : table_.printed()) {
      table.columns.push_back({column->heading, column->label, column->cells});
    }
    table_.clear();
  }

  results::Log kept{.name = "simulated.log", .ending = results::Ending::kNormal};

 private:
  log::Table table_;
};

/// `ideal`, but for these.
inline network::Description machine_with(std::initializer_list<std::string_view> settings) {
  network::Description machine = network::Description::load("ideal");
  for (const std::string_view setting : settings) {
    machine.set(setting);
  }
  return machine;
}

/// Of two tasks.
inline results::Log simulated_log(const network::Description& machine, const std::string& source,
                                  const std::vector<std::string>& arguments = {},
                                  network::Model model = network::Model::kWormhole) {
  const ir::Compilation compilation = ir::compile("test.ncptl", source);
  if (!compilation.program) {
    throw std::logic_error(source + "\n" + compilation.diagnostics[0].message);
  }
  interpret::Setup setup =
      interpret::read_options(&compilation, {.name = "test", .tasks = 2, .default_seed = 1, .is_timed = true},
                              arguments)
          .setup;
  TableKeeper keeper;
  setup.scribe = &keeper;
  const interpret::Outcome outcome =
      interpret::interpret(compilation, setup, *make_network(machine.settle(2).machine, model, 2));
  if (outcome.ending != interpret::Ending::kFinished) {
    throw std::logic_error(outcome.faults.at(0).message);
  }
  return keeper.kept;
}

}  // namespace parlance::calibrate
