#include <fmt/core.h>

#include "backends/interpret/ticks.h"
#include "backends/trace/files/output.h"
#include "backends/trace/formats/formats.h"
#include "backends/trace/traced_run.h"
#include "tools/parlance/simulated_program.h"

namespace parlance::cli {
namespace {

namespace traces = parlance::trace;

std::filesystem::path output_of(const TraceOptions& options) {
  const bool is_several_files = options.format == "paraver" || options.format == "otf2";
  if (options.output.empty()) {
    throw UsageError("-o needs a name");
  }
  if (is_several_files && options.output == traces::kStandardOutput) {
    throw UsageError(fmt::format("a trace in {} is several files, so it cannot go to standard output", options.format));
  }
  const std::filesystem::path path = options.output;
  if (options.format == "paraver" && !path.has_filename()) {
    throw UsageError(fmt::format("-o needs the name of a file, such as {}trace.prv", options.output));
  }
  return options.format == "paraver" && path.extension() != ".prv" ? options.output + ".prv" : options.output;
}

std::unique_ptr<traces::Exporter> make_exporter(const std::string& format, const traces::Subject& subject) {
  return format == "perfetto"  ? traces::make_perfetto(subject)
         : format == "otf2"    ? traces::make_otf2(subject)
         : format == "paraver" ? traces::make_paraver(subject)
         : format == "picl"    ? traces::make_picl(subject)
                               : traces::make_goal(subject);
}

}  // namespace

int trace(const TraceOptions& options) {
  const std::filesystem::path output = output_of(options);
  const Platform platform(options.platform, Platform::Unasked::kLogical);
  Json unused;
  return with_program(options, platform, unused, [&](SimulatedProgram& program) {
    const traces::Subject subject{program.compilation, program.input.path, platform.tasks(), platform.is_timed(),
                                  output};
    const auto exporter = make_exporter(options.format, subject);
    const interpret::Ticks ticks(platform.tasks());
    const auto simulate = [&](interpret::Session& session, const interpret::Setup& setup) {
      return platform.timing(program.given.hierarchy).run(session, setup);
    };
    return traces::run_and_export(program.compilation, program.given, platform.is_timed() ? nullptr : &ticks, simulate,
                                  *exporter);
  });
}

}  // namespace parlance::cli
