#pragma once

#include <functional>

#include "backends/interpret/command/options.h"
#include "backends/interpret/command/session.h"
#include "backends/trace/exporter.h"

namespace parlance::trace {

using Simulation = std::function<interpret::Outcome(interpret::Session&, const interpret::Setup&)>;

/// Simulates, prints any faults, and writes the trace if the run reached its end or a standstill. `ticks` sets the pace
/// of that simulation, and is null on a machine. Returns the exit status, or throws Error.
[[nodiscard]] int run_and_export(const ir::Compilation& compilation, const interpret::Options& options,
                                 const interpret::TimingModel* ticks, const Simulation& simulate, Exporter& exporter);

}  // namespace parlance::trace
