#include "backends/trace/traced_run.h"

#include <fmt/core.h>
#include <unistd.h>

#include "backends/interpret/command/logbook.h"
#include "backends/trace/recorder.h"
#include "runtime/values/text.h"

namespace parlance::trace {
namespace {

/// Hands outputs to the exporter, and keeps no logs. The logbook is there to answer THE VALUE OF.
class OutputScribe final : public interpret::Scribe {
 public:
  OutputScribe(const ir::Compilation& compilation, const interpret::Options& options, interpret::Session& session,
               Exporter& exporter)
      : logbook_(compilation, options, {}, session), exporter_(exporter) {}

  bool may_keep_log_of(Int /*processor*/) override { return false; }
  void begin(const plan::TaskSet& loggers, values::DataFiles& files) override { scribe().begin(loggers, files); }
  void output(std::string_view line) override { exporter_.on_output(line); }
  [[nodiscard]] bool keeps_log_of(Int /*processor*/) const override { return false; }
  void log(Int /*processor*/, const log::ColumnSpec& /*column*/, double /*value*/) override {}
  void compute_aggregates(Int /*processor*/) override {}
  void end_table(Int /*processor*/) override {}
  std::string value_of(Int processor, std::string_view key) override { return scribe().value_of(processor, key); }
  void warn(const std::string& text) override { scribe().warn(text); }

 private:
  interpret::Scribe& scribe() { return logbook_; }

  interpret::Logbook logbook_;
  Exporter& exporter_;
};

}  // namespace

int run_and_export(const ir::Compilation& compilation, const interpret::Options& options,
                   const interpret::TimingModel* ticks, const Simulation& simulate, Exporter& exporter) {
  interpret::Setup setup = options.setup;
  Recorder recorder(setup, exporter, ticks);
  int status = 0;
  // The session ends before the writing, which handles signals for itself.
  {
    interpret::Session session(compilation, options.untrapped_signals);
    std::optional<OutputScribe> scribe;
    if (exporter.wants_outputs()) {
      setup.scribe = &scribe.emplace(compilation, options, session, exporter);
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
