#pragma once

#include <fmt/core.h>

#include <stdexcept>

#include "backends/interpret/interpreter.h"
#include "backends/interpret/ticks.h"

namespace parlance::interpret {

/// Writes down all that a program tells it, a line for each call.
class Minutes final : public Scribe {
 public:
  [[nodiscard]] bool may_keep_log_of(Int /*processor*/) override { return keeps_logs; }
  void begin(const plan::TaskSet& /*loggers*/, values::DataFiles& /*files*/) override {}
  void output(std::string_view line) override { lines.emplace_back(line); }
  [[nodiscard]] bool keeps_log_of(Int /*processor*/) const override { return keeps_logs; }
  void log(Int processor, const log::ColumnSpec& column, double value) override {
    lines.push_back(fmt::format("{} logs {} {}", processor, column.heading, value));
  }
  void compute_aggregates(Int /*processor*/) override {}
  void end_table(Int processor) override { lines.push_back(fmt::format("{} ends", processor)); }
  void end_shared_table() override { lines.emplace_back("all end"); }
  [[nodiscard]] bool judges() const override { return true; }
  void expect(Int processor, std::uint32_t /*id*/, const log::Observation& observation) override {
    lines.push_back(fmt::format("{} expects {} against {}", processor, observation.value, observation.bound));
    for (const Int value : observation.variables) {
      lines.back() += fmt::format(" [{}]", value);
    }
  }
  void end_until(const log::UntilEnd& end) override { lines.push_back(fmt::format("{} iterations", end.iterations)); }
  [[nodiscard]] std::string value_of(Int /*processor*/, std::string_view /*key*/) override { return ""; }
  void warn(const std::string& /*text*/) override {}

  bool keeps_logs = true;
  std::vector<std::string> lines;
};

inline Outcome run_in_ticks(const std::string& source, const Setup& setup,
                            Ticks::Sends sends = Ticks::Sends::kBuffered) {
  const ir::Compilation compilation = ir::compile("test.ncptl", source);
  if (!compilation.program) {
    throw std::logic_error(source + "\n" + compilation.diagnostics[0].message);
  }
  Ticks ticks(setup.tasks, Ticks::kFlatHierarchy, sends);
  return interpret(compilation, setup, ticks);
}

/// Each fault's kind, message and notes.
inline std::string faults_of(const Outcome& outcome) {
  std::string text;
  for (const source::Diagnostic& fault : outcome.faults) {
    text += fmt::format("{}: {}\n", fault.kind, fault.message);
    for (const source::Label& label : fault.labels) {
      text += label.message + "\n";
    }
  }
  return text;
}

}  // namespace parlance::interpret
