#include <fmt/format.h>

#include <sstream>

#include "tools/parlance/json_output.h"
#include "tools/parlance/running.h"
#include "tools/results/assessment.h"
#include "tools/results/results_json.h"
#include "tools/results/table_text.h"

namespace parlance::cli {
namespace {

Json launch_document(const RunResults& results, const Launched& launched) {
  std::vector<std::string> lines;
  std::istringstream output(launched.output);
  for (std::string line; std::getline(output, line);) {
    lines.push_back(line);
  }
  Json document = results::results_document(launched.logs, lines, results.source);
  document["backend"] = results.backend;
  if (launched.outcome.tasks) {
    document["tasks"] = *launched.outcome.tasks;
  }
  if (launched.log_folder) {
    document["log_directory"] = *launched.log_folder;
  }
  if (launched.outcome.failure) {
    document["error"] = *launched.outcome.failure;
  }
  return document;
}

Json repeats_json(const RunResults& results) {
  Json repeats = Json::array();
  for (const Launched& launched : results.launches) {
    Json repeat{{"repeat", repeats.size() + 1}, {"status", launched.status()}};
    Json whole = launch_document(results, launched);
    for (const char* key : {"tables", "expectations", "until_loops", "outputs", "logs", "log_directory", "error"}) {
      if (whole.contains(key)) {
        repeat[key] = std::move(whole[key]);
      }
    }
    repeats.push_back(std::move(repeat));
  }
  return repeats;
}

RunResults run_for_json(const RunOptions& options) {
  bool has_started = false;
  RunResults results = run_named_program(options, {.on_start = [&](Int /*repeat*/) { has_started = true; }});
  Json document = launch_document(results, results.worst());
  if (results.log_folder) {
    document["log_directory"] = *results.log_folder;
  }
  if (options.repeats) {
    document["repeats"] = has_started ? repeats_json(results) : Json::array();
  }
  print_json(document);
  return results;
}

/// Empty if there is nothing to add to the last launch's own text.
std::string repeats_summary(const RunResults& results, Int wanted) {
  std::vector<std::size_t> bad;
  for (std::size_t i = 0; i < results.launches.size(); ++i) {
    if (results.launches[i].status() == kBadVerdict) {
      bad.push_back(i + 1);
    }
  }
  std::string text;
  if (!bad.empty()) {
    text = fmt::format("Expectations failed in repeat{} {}.\n", bad.size() == 1 ? "" : "s", fmt::join(bad, ", "));
  }
  if (results.launches.back().outcome.failure) {
    text += fmt::format("Stopped in repeat {} of {}.\n", results.launches.size(), wanted);
  }
  return text;
}

RunResults run_for_text(const RunOptions& options) {
  bool has_started = false;
  bool has_output = false;
  bool has_tables = false;
  const auto on_start = [&](Int repeat) {
    has_started = true;
    has_output = false;
    if (options.repeats) {
      support::write_standard_output(
          fmt::format("{}Repeat {} of {}\n", repeat == 1 ? "" : "\n", repeat, *options.repeats));
    }
  };
  const auto on_output = [&](std::string_view bytes) {
    support::write_standard_output(bytes);
    has_output = true;
  };
  const auto on_end = [&](const Launched& launched) {
    std::string tables = results::format_tables(launched.logs);
    if (const std::string assessment = results::assessment_text(results::assessment_of(launched.logs));
        !assessment.empty()) {
      tables += (tables.empty() ? "" : "\n") + assessment;
    }
    has_tables = !tables.empty();
    support::write_standard_output(has_tables && has_output ? "\n" + tables : tables);
  };
  RunResults results = run_named_program(options, {.on_start = on_start, .on_output = on_output, .on_end = on_end});

  std::string text = options.repeats && has_started ? repeats_summary(results, *options.repeats) : "";
  if (results.log_folder) {
    text += fmt::format("Logs{}: {}\n", results.worst().outcome.failure ? " of the unfinished run" : "",
                        *results.log_folder);
  }
  support::write_standard_output(has_tables && !text.empty() ? "\n" + text : text);
  return results;
}

}  // namespace

int run(const RunOptions& options) {
  const RunResults results = options.json ? run_for_json(options) : run_for_text(options);
  const Launched& worst = results.worst();
  if (worst.outcome.failure) {
    fmt::print(stderr, "parlance: {}\n", *worst.outcome.failure);
  }
  return worst.status();
}

}  // namespace parlance::cli
