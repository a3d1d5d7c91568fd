#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "backends/explain/heat_map.h"
#include "backends/explain/units.h"
#include "backends/interpret/command/logbook.h"
#include "runtime/values/text.h"
#include "tools/parlance/log_folder.h"
#include "tools/parlance/platform_report.h"
#include "tools/parlance/programs.h"
#include "tools/parlance/sim_explain.h"
#include "tools/parlance/sim_sweep.h"
#include "tools/parlance/simulated_program.h"
#include "tools/parlance/simulated_results.h"
#include "tools/results/results_json.h"
#include "tools/results/table_text.h"

namespace parlance::cli {
namespace {

using interpret::Logbook;
using interpret::Outcome;
using interpret::Time;

constexpr results::TextLimits kTextLimits;

double mean_of(const std::vector<Time>& times) {
  return static_cast<double>(std::accumulate(times.begin(), times.end(), __int128{0})) /
         static_cast<double>(times.size());
}

void add_results(Json& document, const SimOptions& options, const Platform& platform, const Outcome& outcome,
                 const Logbook& logbook) {
  document["outputs"] = logbook.outputs();
  document["tables"] = results::tables_json(as_logs(logbook));
  results::add_assessment(assessment_of(logbook), document);
  // The times of a run that stopped early would pass for its result.
  if (outcome.ending != interpret::Ending::kFinished) {
    document["error"] = *interpret::Session::abort_message(outcome);
    return;
  }
  const std::vector<Time>& times = outcome.finish_times;
  const auto time_json = [&](Time time) {
    return platform.is_timed() ? Json(explain::microseconds(time)) : Json(time);
  };
  document["messages"] = outcome.messages;
  document["bytes"] = bytes_json(outcome.bytes);
  document["time_us"] = time_json(std::ranges::max(times));
  document["mean_finish_us"] = platform.is_timed() ? explain::mean_microseconds(times) : mean_of(times);
  if (options.per_task) {
    std::ranges::transform(times, std::back_inserter(document["finish_us"]), time_json);
  }
}

std::string summary_of(const SimOptions& options, const Platform& platform, const Outcome& outcome) {
  const std::vector<Time>& times = outcome.finish_times;
  const bool is_timed = platform.is_timed();
  const auto time_text = [&](Time time) { return is_timed ? explain::microseconds_text(time) : std::to_string(time); };
  std::string text = is_timed ? "Predicted:\n" + platform_text(platform, platform.machine().topology->shape())
                              : "Simulated in logical time, whose ticks take no account of sizes or delays:\n";
  const std::string mean = is_timed ? time_text(explain::rounded_mean(times)) : values::format_number(mean_of(times));
  text += fmt::format(
      "  Tasks:       {0}\n  Messages:    {1}\n  Bytes:       {2}\n  Last finish: {3} {5}\n  Mean finish: {4} {5}\n",
      times.size(), outcome.messages, outcome.bytes, time_text(std::ranges::max(times)), mean,
      is_timed ? "us" : "ticks");
  for (std::size_t processor = 0; options.per_task && processor < times.size(); ++processor) {
    text += fmt::format("  Processor {} finishes at {}\n", processor, time_text(times[processor]));
  }
  return is_timed ? text + caveats_text(platform) : text;
}

std::string text_of(const SimOptions& options, const Platform& platform, const Outcome& outcome,
                    const Logbook& logbook) {
  auto [text, hidden] = results::shown_tables(as_logs(logbook), kTextLimits);
  hidden += static_cast<std::size_t>(std::max<Int>(logbook.loggers() - std::ssize(logbook.tables()), 0));
  if (hidden > 0 && !text.empty()) {
    text += fmt::format("\n{} more {}; --json gives them all.\n", hidden,
                        hidden == 1 ? "processor has tables" : "processors have tables");
  }
  if (const std::string assessment = results::assessment_text(assessment_of(logbook)); !assessment.empty()) {
    text += (text.empty() ? "" : "\n") + assessment;
  }
  if (outcome.ending == interpret::Ending::kFinished) {
    text += (text.empty() ? "" : "\n") + summary_of(options, platform, outcome);
  }
  return logbook.wrote_files() ? fmt::format("{}Logs: {}\n", text, *options.log_folder) : text;
}

/// Finds before the run what can be known to stop the heat map.
void check_heat_map(const std::string& path, const Platform& platform, const tools::ProgramInput& input) {
  as_usage_error([&] { explain::check_drawable(*platform.machine().topology); });
  check_svg_output("--heatmap", path, input);
}

void write_heat_map(const SimOptions& options, const Platform& platform, const SimulatedProgram& program,
                    const explain::LinkLoads& loads, Time time, Json& document) {
  const explain::HeatMapCaption caption{program.input.name, platform.description().name, platform.model_name(),
                                        platform.tasks(), time};
  support::write_file(*options.heat_map, explain::heat_map(loads, caption));
  document["heatmap"] = *options.heat_map;
  if (!options.json) {
    support::write_standard_output(fmt::format("Heat map: {}\n", *options.heat_map));
  }
}

int simulate(const SimOptions& options, const Platform& platform, SimulatedProgram& program, Json& document) {
  const ir::Program& code = *program.compilation.program;
  interpret::Setup& setup = program.given.setup;
  if (options.heat_map) {
    check_heat_map(*options.heat_map, platform, program.input);
  }
  std::optional<explain::LinkLoads> loads;
  if (options.explain || options.heat_map) {
    setup.message_listener = &loads.emplace(platform.machine(), platform.tasks(), code.sites);
  }
  setup.finds_critical_path = options.explain;
  Timing timing = platform.timing(program.given.hierarchy);
  std::optional<LogFolder> folder;
  if (options.log_folder && code.writes_logs) {
    folder.emplace(options.log_folder, program.input.base_name);
  }
  Logbook::Wishes wishes{.file_template = folder ? folder->file_template() : "",
                         .tables_kept = options.json ? platform.tasks() : static_cast<Int>(kTextLimits.processors),
                         .keeps_outputs = options.json,
                         .command_line = options.command_line};
  if (platform.is_timed()) {
    wishes.timing = log_entries(platform);
    wishes.tasks_per_node = platform.machine().figures.tasks_per_node;
  }
  interpret::Session session(program.compilation, program.given.untrapped_signals);
  Logbook logbook(program.compilation, program.given, std::move(wishes), session);
  setup.scribe = &logbook;

  const Outcome outcome = std::move(timing).run(session, setup);
  const int status = session.report(outcome);
  logbook.finish(outcome);
  if (options.json) {
    add_results(document, options, platform, outcome, logbook);
  } else {
    support::write_standard_output(text_of(options, platform, outcome, logbook));
  }
  if (logbook.wrote_files()) {
    document["log_directory"] = *options.log_folder;
  }
  const int judged_status = logbook.report_verdicts(status);
  if (status != kSuccess || !loads) {
    return judged_status;
  }
  if (options.heat_map) {
    write_heat_map(options, platform, program, *loads, std::ranges::max(outcome.finish_times), document);
  }
  if (!options.explain) {
    return judged_status;
  }
  const Comparison comparison = compare_with_loggp(platform, code, setup, session);
  const explain::Explanation explanation = explanation_of(code, outcome, *loads, comparison.contention);
  if (options.json) {
    document["explanation"] = explanation_json(explanation);
  } else {
    support::write_standard_output("\n" + explanation_text(explanation, program.compilation.file));
  }
  return comparison.status != kSuccess ? comparison.status : judged_status;
}

int single_run(const SimOptions& options, Json& document) {
  if (options.scaling || options.efficiency) {
    throw UsageError(fmt::format("{} needs --sweep", options.scaling ? "--scaling" : "--efficiency"));
  }
  const Platform platform(options.platform);
  require_timed(platform, options.explain, "--explain");
  require_timed(platform, options.heat_map.has_value(), "--heatmap");
  describe(platform, document);
  document["tasks"] = platform.tasks();
  return with_program(options, platform, document,
                      [&](SimulatedProgram& program) { return simulate(options, platform, program, document); });
}

}  // namespace

int sim(const SimOptions& options) {
  const bool is_sweep = !options.sweeps.empty();
  Json document{{"schema", is_sweep ? "parlance.sweep/1" : "parlance.simulation/1"}};
  const int status =
      noting_errors(document, [&] { return is_sweep ? sweep(options, document) : single_run(options, document); });
  if (options.json) {
    print_json(document);
  }
  return status;
}

}  // namespace parlance::cli
