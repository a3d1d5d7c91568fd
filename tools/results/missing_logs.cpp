#include "tools/results/missing_logs.h"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/log/lines.h"

namespace parlance::results {
namespace {

/// With more tasks, the interpreter gives a log only to task 0 and to those that log a value.
constexpr Int kMostSimulatedLogs = 4096;

}  // namespace

void warn_of_missing_logs(const Log& log, const ProcessorSet& present, const Warn& warn) {
  const Int tasks = processor_number(log::trim(log.find("Number of tasks").value_or(""))).value_or(0);
  if (tasks == 0) {
    return;
  }
  const auto only = std::ranges::find(log.environment, "NCPTL_LOG_ONLY", &log::Entry::key);
  const auto chosen = only == log.environment.end() ? std::nullopt : ProcessorSet::parse(only->value);
  ProcessorSet expected;
  expected.append({0, !chosen && log.find("Simulated") && tasks > kMostSimulatedLogs ? 0 : tasks - 1});
  if (chosen) {
    expected = expected.without(expected.without(*chosen));
  }
  if (const ProcessorSet missing = expected.without(present); !missing.empty()) {
    warn(fmt::format("the run of {} had {} tasks, but there is no log of {}", log.name, tasks, missing.phrase()));
  }
}

}  // namespace parlance::results
