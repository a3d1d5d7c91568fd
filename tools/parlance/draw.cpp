#include "backends/api/backend.h"
#include "backends/diagram/diagram.h"
#include "backends/diagram/formats/formats.h"
#include "support/files.h"
#include "tools/parlance/draw_choices.h"
#include "tools/parlance/simulated_program.h"

namespace parlance::cli {
namespace {

struct Run {
  interpret::Outcome outcome;
  int status;
};

/// The session ends here, so that Ctrl-C works as usual while the picture is made.
Run record(SimulatedProgram& program, const Platform& platform, diagram::Recording& recording) {
  interpret::Setup setup = program.given.setup;
  interpret::Timeline timeline(setup, recording);
  interpret::Session session(program.compilation, program.given.untrapped_signals);
  interpret::Outcome outcome = platform.timing(program.given.hierarchy).run(session, setup);
  timeline.finish();
  const int status = session.report(outcome);
  return {std::move(outcome), status};
}

}  // namespace

int draw(const DrawOptions& options) {
  const Platform platform(options.platform, Platform::Unasked::kLogical);
  const diagram::DiagramOptions wishes = diagram_options(options, platform);
  const Int iterations = iterations_drawn(options);
  diagram::check_format(options.output);
  Json unused;
  return with_program(options, platform, unused, [&](SimulatedProgram& program) {
    backends::protect_source({.source_path = program.input.path}, options.output);
    support::check_writable(options.output);
    program.given.setup.fold_loops_after = iterations;
    diagram::Recording recording(program.compilation, platform.tasks(), wishes);
    const auto [outcome, status] = record(program, platform, recording);
    if (outcome.ending == interpret::Ending::kFinished || outcome.ending == interpret::Ending::kFaulted) {
      write_diagram(lay_out(recording, outcome, program.compilation, wishes), program.compilation.file, options.output);
    }
    return status;
  });
}

}  // namespace parlance::cli
