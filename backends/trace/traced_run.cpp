#include "backends/trace/traced_run.h"

#include <fmt/core.h>
#include <unistd.h>

#include "backends/interpret/command/logbook.h"
#include "backends/trace/recorder.h"
#include "runtime/values/text.h"

namespace parlance::trace {

int run_and_export(const ir::Compilation& compilation, const interpret::Options& options,
                   const interpret::TimingModel* ticks, const Simulation& simulate, Exporter& exporter) {
  interpret::Setup setup = options.setup;
  Recorder recorder(setup, exporter, ticks);
  int status = 0;
  // The session ends before the writing, which handles signals for itself.
  {
    interpret::Session session(compilation, options.untrapped_signals);
    std::optional<interpret::Logbook> logbook;
    if (exporter.wants_outputs()) {
      const auto take_output = [&](std::string_view line) { exporter.on_output(line); };
      setup.scribe = &logbook.emplace(compilation, options,
                                      interpret::Logbook::Wishes{.judges = false, .take_output = take_output}, session);
    }
    const interpret::Outcome outcome = simulate(session, setup);
    status = session.report(outcome);
    if (outcome.ending != interpret::Ending::kFinished && outcome.ending != interpret::Ending::kFaulted) {
      return status;
    }
  }
  try {
    exporter.write(recorder.finish());
  } catch (const interpret::Interruption& interruption) {
    values::write_whole(STDERR_FILENO,
                        fmt::format("{}: interrupted while writing the trace\n", compilation.file.name()));
    return 128 + interruption.signal;
  }
  return status;
}

}  // namespace parlance::trace
