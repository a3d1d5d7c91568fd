#include "tools/report/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "support/files.h"
#include "support/process.h"
#include "tools/parlance/report_prediction.h"
#include "tools/parlance/subcommand.h"
#include "tools/report/data/numbers.h"
#include "tools/results/table_text.h"

namespace parlance::cli {
namespace {

namespace fs = std::filesystem;

struct ReportOptions {
  std::vector<std::string> logs;
  std::optional<std::string> output;
  std::optional<std::string> svg_folder;
  std::optional<std::string> title;
  std::optional<std::string> machine;
  std::optional<double> time_limit_seconds;
};

void check(const ReportOptions& options) {
  if (!options.output && !options.svg_folder) {
    throw UsageError("report needs -o FILE.html, or --svg-dir DIR for the plots alone");
  }
  if (options.output && fs::path(*options.output).extension() != ".html") {
    throw UsageError(
        fmt::format("-o writes HTML, so its file must end in .html, but it was given \"{}\"", *options.output));
  }
  if (options.time_limit_seconds && !options.machine) {
    throw UsageError("--sim-timeout needs --machine");
  }
  if (const double seconds = options.time_limit_seconds.value_or(1); !(seconds > 0 && seconds <= 1e6)) {
    throw UsageError("--sim-timeout must be above 0 seconds, and at most 1000000");
  }
  if (options.machine) {
    check_machine(*options.machine);
  }
  if (options.output) {
    support::check_writable(*options.output);
  }
}

void protect_inputs(const fs::path& output, const ReportOptions& options, report::Subjects subjects) {
  std::error_code ignored;
  if (!fs::exists(output, ignored)) {
    return;
  }
  const auto protect = [&](const std::string& input) {
    if (fs::equivalent(output, input, ignored)) {
      throw Error(fmt::format("{} is one of the inputs, and would be overwritten", output.string()));
    }
  };
  std::ranges::for_each(options.logs, protect);
  protect(options.machine.value_or(""));
  for (const report::Subject& subject : subjects) {
    for (const results::Run& run : subject.repeats) {
      std::ranges::for_each(run.logs, protect, &results::Log::name);
    }
  }
}

/// False if one could not be made. The measurements are worth a page all the same.
bool add_predictions(const ReportOptions& options, std::vector<report::Subject>& subjects, const results::Warn& warn) {
  const auto measured = std::ranges::count(subjects, false, &report::Subject::is_prediction);
  if (measured == 0) {
    warn("--machine has nothing to predict, since every run is itself simulated");
  }
  bool succeeded = measured > 0;
  for (std::size_t index = 0, count = subjects.size(); index < count; ++index) {
    if (subjects[index].is_prediction()) {
      continue;
    }
    const std::string label = subjects[index].label;
    try {
      const std::string machine = fs::path(*options.machine).stem();
      report::Subject prediction{.label = fmt::format("prediction{} ({})", measured > 1 ? " of " + label : "", machine),
                                 .predicts = index};
      prediction.repeats.push_back(predict(subjects[index].repeats.front(), *options.machine,
                                           options.time_limit_seconds.value_or(kPredictionSeconds), warn));
      subjects.push_back(std::move(prediction));
    } catch (const support::Interrupted&) {
      throw;
    } catch (const Error& error) {
      warn(fmt::format("there is no prediction of {}: {}", label, error.what()));
      succeeded = false;
    }
  }
  return succeeded;
}

int make_report(const ReportOptions& options) {
  check(options);
  std::vector<std::string> warnings;
  const results::Warn warn = [&](const std::string& text) {
    fmt::print(stderr, "parlance: warning: {}\n", results::printable(text));
    warnings.push_back(text);
  };
  std::vector<report::Subject> subjects = report::read_subjects(options.logs, warn);
  const bool has_all_predictions = !options.machine || add_predictions(options, subjects, warn);
  const report::Report made = report::make_report(subjects, warnings, options.title);

  if (options.output) {
    protect_inputs(*options.output, options, subjects);
    support::write_file(*options.output, made.html);
    support::write_standard_output(fmt::format("Report: {}\n", *options.output));
  }
  if (options.svg_folder) {
    const fs::path folder = *options.svg_folder;
    support::make_folder(folder);
    for (const report::SvgFile& plot : made.plots) {
      protect_inputs(folder / plot.name, options, subjects);
      support::write_file(folder / plot.name, plot.text);
    }
    support::write_standard_output(
        fmt::format("{} in {}\n", report::counted(made.plots.size(), "plot"), folder.string()));
  }
  return has_all_predictions ? kSuccess : kFailure;
}

}  // namespace

Runner declare_report(Subcommand& command) {
  const auto options = std::make_shared<ReportOptions>();
  command.positional("LOGS", options->logs, "Logs, merged logs or runs' folders; several are laid over each other");
  command.option("-o,--output", options->output, "FILE.html", "The page to write");
  command.option("--svg-dir", options->svg_folder, "DIR", "Write each plot there as an SVG file");
  command.option("--title", options->title, "TEXT", "The page's title (default: the programs' names)");
  command.option("--machine", options->machine, "NAME|FILE",
                 "Simulate each run on this machine, and show the prediction too");
  command.option("--sim-timeout", options->time_limit_seconds, "SECONDS",
                 "The longest that each simulation may take (default 60)");
  return [options] { return make_report(*options); };
}

}  // namespace parlance::cli
