#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "backends/interpret/command/logbook.h"
#include "backends/interpret/ticks.h"
#include "runtime/values/text.h"
#include "tools/parlance/json_output.h"
#include "tools/parlance/log_folder.h"
#include "tools/parlance/programs.h"
#include "tools/parlance/task_count.h"
#include "tools/results/results_json.h"
#include "tools/results/table_text.h"

namespace parlance::cli {
namespace {

using interpret::Logbook;
using interpret::Outcome;

constexpr results::TextLimits kTextLimits;

std::vector<results::Log> as_logs(const Logbook& logbook) {
  std::vector<results::Log> logs;
  for (const auto& [processor, tables] : logbook.tables()) {
    results::Log& log = logs.emplace_back(results::Log{.processor = processor});
    for (const Logbook::Table& table : tables) {
      results::Table& copy = log.tables.emplace_back();
      for (const log::PrintedColumn& column : table) {
        copy.columns.push_back({column.heading, column.label, column.cells});
      }
    }
  }
  return logs;
}

double mean_of(const std::vector<interpret::Time>& times) {
  return static_cast<double>(std::accumulate(times.begin(), times.end(), __int128{0})) /
         static_cast<double>(times.size());
}

void add_results(Json& document, const SimOptions& options, const Outcome& outcome, const Logbook& logbook) {
  document["outputs"] = logbook.outputs();
  document["tables"] = results::tables_json(as_logs(logbook));
  // The times of a run that stopped early would pass for its result.
  if (outcome.ending != interpret::Ending::kFinished) {
    document["error"] = *interpret::Session::abort_message(outcome);
    return;
  }
  document["messages"] = outcome.messages;
  document["bytes"] = outcome.bytes < 0x1p53 ? Json(static_cast<Int>(outcome.bytes)) : Json(outcome.bytes);
  document["time_us"] = std::ranges::max(outcome.finish_times);
  document["mean_finish_us"] = mean_of(outcome.finish_times);
  if (options.per_task) {
    document["finish_us"] = outcome.finish_times;
  }
}

std::string text_of(const SimOptions& options, const Outcome& outcome, const Logbook& logbook) {
  std::string text = results::format_tables(as_logs(logbook), kTextLimits);
  if (const Int hidden = logbook.loggers() - static_cast<Int>(kTextLimits.processors); hidden > 0 && !text.empty()) {
    text += fmt::format("\n{} more processors have tables; --json gives them all.\n", hidden);
  }
  if (outcome.ending != interpret::Ending::kFinished) {
    return text;
  }
  text += fmt::format(
      "{}Simulated in logical time, whose ticks take no account of sizes or delays:\n"
      "  Tasks:       {}\n  Messages:    {}\n  Bytes:       {}\n  Last finish: {} ticks\n  Mean finish: {} ticks\n",
      text.empty() ? "" : "\n", outcome.finish_times.size(), outcome.messages, outcome.bytes,
      std::ranges::max(outcome.finish_times), values::format_number(mean_of(outcome.finish_times)));
  for (std::size_t processor = 0; options.per_task && processor < outcome.finish_times.size(); ++processor) {
    text += fmt::format("  Processor {} finishes at {}\n", processor, outcome.finish_times[processor]);
  }
  return text;
}

int simulate(const SimOptions& options, Int tasks, Json& document) {
  const tools::ProgramInput input = find_program(options.program);
  const ir::Compilation compilation = tools::compile_and_report(input, {.lenient = options.lenient}, nullptr);
  if (!compilation.program) {
    document["error"] = input.name + " has errors";
    return kFailure;
  }
  interpret::Options given =
      read_options(&compilation, interpret::OptionChoices{input.base_name, tasks, options.seed}, options.arguments);
  if (given.help) {
    document["error"] = "only help was asked for";
    fmt::print(options.json ? stderr : stdout, "{}", *given.help);
    return kSuccess;
  }
  document["seed"] = given.setup.seed;
  interpret::Ticks ticks(tasks, given.hierarchy);
  std::optional<LogFolder> folder;
  if (options.log_folder && compilation.program->writes_logs) {
    folder.emplace(options.log_folder, input.base_name);
  }
  interpret::Session session(compilation, given.untrapped_signals);
  Logbook logbook(compilation, given,
                  {.file_template = folder ? folder->file_template() : "",
                   .tables_kept = options.json ? tasks : static_cast<Int>(kTextLimits.processors),
                   .keeps_outputs = options.json,
                   .command_line = options.command_line},
                  session);
  given.setup.scribe = &logbook;

  const Outcome outcome = session.run(given.setup, ticks);
  const int status = session.report(outcome);
  logbook.finish(outcome);
  if (options.json) {
    add_results(document, options, outcome, logbook);
  } else {
    support::write_standard_output(text_of(options, outcome, logbook) +
                                   (logbook.wrote_files() ? fmt::format("Logs: {}\n", *options.log_folder) : ""));
  }
  if (logbook.wrote_files()) {
    document["log_directory"] = *options.log_folder;
  }
  return status;
}

}  // namespace

int sim(const SimOptions& options) {
  const Int tasks = simulated_task_count(options.tasks);
  Json document{{"schema", "parlance.simulation/1"}, {"model", options.model}, {"tasks", tasks}};
  const int status = noting_errors(document, [&] { return simulate(options, tasks, document); });
  if (options.json) {
    print_json(document);
  }
  return status;
}

}  // namespace parlance::cli
