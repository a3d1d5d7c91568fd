#include "backends/interpret/command/interpret_backend.h"

#include "backends/interpret/command/event_dump.h"
#include "backends/interpret/command/logbook.h"
#include "backends/interpret/ticks.h"
#include "runtime/values/standard_options.h"

namespace parlance::interpret {
namespace {

OptionChoices choices_for(const std::string& name) { return {.name = name, .extra = {values::log_file_option(name)}}; }

class InterpretBackend final : public backends::Backend {
 public:
  [[nodiscard]] std::string help(const ir::Compilation* compilation) const override {
    return help_for(compilation, choices_for);
  }

  [[nodiscard]] std::vector<source::Diagnostic> objections(const ir::Compilation& compilation) const override {
    return refuse_taken_options(compilation, {}, "interpret");
  }

  [[nodiscard]] int produce(const ir::Compilation& compilation, const backends::Request& request) const override {
    const std::string name =
        request.output ? std::filesystem::path(*request.output).stem().string() : request.base_name;
    Options options = read_options(&compilation, choices_for(name), request.arguments);
    if (options.help) {
      support::write_standard_output(*options.help);
      return 0;
    }
    std::optional<EventDump> dump;
    if (request.output) {
      protect_source(request, *request.output);
      support::check_writable(*request.output);
      options.setup.listener = &dump.emplace(options.setup.tasks);
    }
    Ticks ticks(options.setup.tasks, options.hierarchy);
    Session session(compilation, options.untrapped_signals);
    Logbook logbook(compilation, options,
                    {.file_template = options.extra[0].text, .command_line = request.command_line}, session);
    options.setup.scribe = &logbook;

    const Outcome outcome = session.run(options.setup, ticks);
    const int status = session.report(outcome);
    logbook.finish(outcome);
    const int judged_status = logbook.report_verdicts(status);
    if (dump && !outcome.progress.planning) {
      dump->write(*request.output);
    }
    return judged_status;
  }
};

}  // namespace

std::unique_ptr<backends::Backend> make_backend() { return std::make_unique<InterpretBackend>(); }

}  // namespace parlance::interpret
