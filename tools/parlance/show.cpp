#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "support/files.h"
#include "tools/parlance/subcommand.h"
#include "tools/results/assessment.h"
#include "tools/results/run_text.h"
#include "tools/results/runs.h"
#include "tools/results/runs_json.h"
#include "tools/results/table_csv.h"
#include "tools/results/table_text.h"

namespace parlance::cli {
namespace {

using results::Log;
using results::Run;

constexpr results::TextLimits kLimits{.rows = 500, .processors = 16};

struct ShowOptions {
  std::string logs;
  std::optional<std::string> format;
  std::optional<std::string> processors;
  std::optional<Int> table;
  std::optional<Int> run;
  bool json = false;
  bool all = false;
};

void print_warning(const std::string& text) { fmt::print(stderr, "parlance: warning: {}\n", results::printable(text)); }

void keep_run(Int number, std::vector<Run>& runs) {
  if (number > std::ssize(runs)) {
    throw Error(fmt::format("there is no run {}; the last is run {}", number, runs.size()));
  }
  runs.erase(runs.begin() + number, runs.end());
  runs.erase(runs.begin(), runs.end() - 1);
}

/// The other logs stay, without their tables, since the verdicts and the system facts are the whole run's.
void keep_processors(const results::ProcessorSet& chosen, std::vector<Run>& runs, const results::Warn& warn) {
  results::ProcessorSet absent = chosen;
  for (Run& run : runs) {
    absent = absent.without(run.processors());
    for (Log& log : run.logs) {
      if (!chosen.contains(log.processor)) {
        log.tables.clear();
      }
    }
  }
  if (chosen.without(absent).empty()) {
    throw Error("there is no log of " + absent.phrase());
  }
  if (!absent.empty()) {
    warn("there is no log of " + absent.phrase());
  }
}

/// The tables before it stay, without their columns, so that it keeps its number.
void keep_table(Int number, std::vector<Run>& runs) {
  Int most = 0;
  for (Run& run : runs) {
    for (Log& log : run.logs) {
      most = std::max<Int>(most, std::ssize(log.tables));
      for (Int i = 0; i < std::ssize(log.tables); ++i) {
        if (i + 1 != number) {
          log.tables[static_cast<std::size_t>(i)] = {};
        }
      }
    }
  }
  if (number > most) {
    throw Error(fmt::format("there is no table {}; no log has more than {}", number, most));
  }
}

void drop_blank_tables(std::vector<Run>& runs) {
  for (Run& run : runs) {
    for (Log& log : run.logs) {
      std::erase_if(log.tables, [](const results::Table& table) { return table.columns.empty(); });
    }
  }
}

bool has_tables(const Log& log) { return !log.tables.empty(); }

bool has_long_table(const Log& log) {
  return std::ranges::any_of(log.tables, [](const results::Table& table) {
    return std::ranges::any_of(table.columns, [](auto& column) { return column.values.size() > kLimits.rows + 1; });
  });
}

std::string tables_text(const Run& run, const ShowOptions& options) {
  const results::TextLimits limits{.rows = options.all ? 0 : kLimits.rows,
                                   .processors = options.all || options.processors ? 0 : kLimits.processors};
  const results::ShownTables shown = results::shown_tables(run.logs, limits);
  if (shown.text.empty()) {
    return options.processors || options.table ? "There are no such tables.\n" : "There are no tables.\n";
  }
  std::string text = shown.text;
  if (const Int only = std::ranges::find_if(run.logs, has_tables)->processor;
      only != 0 && std::ranges::count_if(run.logs, has_tables) == 1) {
    text.insert(0, fmt::format("Processor {}\n", only));
  }
  if (shown.hidden_processors != 0) {
    text += fmt::format("\n... tables of {} more processor{} are left out; --all or --processor shows them\n",
                        shown.hidden_processors, shown.hidden_processors == 1 ? "" : "s");
  }
  if (!options.all && std::ranges::any_of(run.logs, has_long_table)) {
    text += "\n... --all shows every row\n";
  }
  return text;
}

std::string notes_text(const Run& run, const ShowOptions& options) {
  std::string text = results::assessment_text(results::assessment_of(run.logs));
  for (const std::string& ending : results::bad_endings(run)) {
    text += ending + "\n";
  }
  const std::vector<std::string> warnings = results::logged_warnings(run);
  if (options.all) {
    for (const std::string& warning : warnings) {
      text += "Logged warning: " + warning + "\n";
    }
  } else if (!warnings.empty()) {
    text += fmt::format("The run logged {} warning{}, which --all lists.\n", warnings.size(),
                        warnings.size() == 1 ? "" : "s");
  }
  return text.empty() ? "" : "\n" + text;
}

void print_as_text(std::span<const Run> runs, const ShowOptions& options) {
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const std::string number = runs.size() > 1 ? fmt::format("Run {} of {}: ", i + 1, runs.size()) : "";
    support::write_standard_output(fmt::format("{}{}{}\n\n", i == 0 ? "" : "\n", number, results::run_title(runs[i])));
    support::write_standard_output(tables_text(runs[i], options));
    support::write_standard_output(notes_text(runs[i], options));
  }
}

void print_as_csv(std::span<const Run> runs) {
  results::write_csv(runs, support::write_standard_output);
  for (const Run& run : runs) {
    for (const std::string& ending : results::bad_endings(run)) {
      print_warning(run.name + ": " + ending);
    }
    if (!log::all_passed(results::assessment_of(run.logs).verdicts)) {
      print_warning(run.name + ": not every expectation passed; the other formats have the verdicts");
    }
  }
}

void print_as_json(std::span<const Run> runs, std::span<const std::string> warnings) {
  if (runs.size() > 1) {
    print_warning(
        fmt::format(R"(there are {} runs; the document is of the first, and its "runs" has all)", runs.size()));
  }
  results::write_json(runs, warnings, support::write_standard_output);
}

int show(const ShowOptions& options) {
  if (options.json && options.format.value_or("json") != "json") {
    throw UsageError("--json contradicts --format " + *options.format);
  }
  if (options.table.value_or(1) < 1 || options.run.value_or(1) < 1) {
    throw UsageError("--table and --run count from 1");
  }
  const auto chosen = options.processors ? results::ProcessorSet::parse(*options.processors) : std::nullopt;
  if (options.processors && !chosen) {
    throw UsageError("--processor needs processors and ascending ranges, as in 0,16-20");
  }
  std::vector<std::string> warnings;
  const auto warn = [&](const std::string& text) { print_warning(warnings.emplace_back(text)); };
  std::vector<Run> runs = results::read_runs(options.logs, warn);
  if (options.run) {
    keep_run(*options.run, runs);
  }
  if (chosen) {
    keep_processors(*chosen, runs, warn);
  }
  if (options.table) {
    keep_table(*options.table, runs);
  }
  if (options.format == "csv") {
    print_as_csv(runs);
    return kSuccess;
  }
  drop_blank_tables(runs);
  options.json || options.format == "json" ? print_as_json(runs, warnings) : print_as_text(runs, options);
  return kSuccess;
}

}  // namespace

Runner declare_show(Subcommand& command) {
  const auto options = std::make_shared<ShowOptions>();
  command.positional("LOGS", options->logs, "A log, a merged or concatenated one, or a run's folder");
  command.choice("--format", options->format, {"table", "csv", "json"}, "Aligned tables (the default), CSV or JSON");
  command.flag("--json", options->json, "Short for --format json");
  command.option("-p,--processor", options->processors, "LIST", "Only the tables of these processors: 0,16-20");
  command.option("--table", options->table, "N", "Only this table of each log, from 1");
  command.option("--run", options->run, "N", "Only this run, from 1, if the logs are of several");
  command.flag("--all", options->all, "Leave nothing out of the aligned tables, and list the logs' own warnings");
  return [options] { return show(*options); };
}

}  // namespace parlance::cli
