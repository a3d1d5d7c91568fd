// Runs a program with `parlance run`, and turns its results into what the page shows.

#include <fmt/format.h>

#include <algorithm>

#include "compiler/ir/walk.h"
#include "support/files.h"
#include "support/installation.h"
#include "support/process.h"
#include "tools/report/figures/figure.h"
#include "tools/results/assessment.h"
#include "tools/studio/worker/data_access.h"
#include "tools/studio/worker/handlers.h"
#include "tools/studio/worker/program.h"
#include "tools/studio/worker/simulation.h"

namespace parlance::studio {
namespace {

namespace fs = std::filesystem;

constexpr Int kMostTasks = 256;
constexpr std::size_t kMostResultBytes = std::size_t{256} << 20;
constexpr std::size_t kMostMessageBytes = std::size_t{64} << 10;
constexpr std::size_t kMostOutputs = 10'000;
constexpr std::size_t kMostCells = 200'000;

/// As the compiler would get it. Absent if there is none.
std::optional<std::string> embedded_code(const ir::Program& program) {
  std::vector<std::string> pieces;
  pieces.reserve(program.declarations.size());
  for (const ir::Declaration& declaration : program.declarations) {
    pieces.push_back(declaration.text);
  }
  ir::for_each_statement(program, [&](const ir::Statement& statement) {
    if (const auto* execute = std::get_if<ir::Execute>(&statement.node)) {
      std::string& code = pieces.emplace_back();
      for (const ir::Item& item : execute->items) {
        const auto* text = std::get_if<std::string>(&item);
        code += text != nullptr ? *text : "(a number)";
      }
    }
  });
  return pieces.empty() ? std::nullopt : std::optional(fmt::format("{}", fmt::join(pieces, "\n")));
}

/// A built program has options that start commands and name files. Those that a preview takes are nearly all safe.
void check_options(const ir::Compilation& compilation, const Scenario& scenario) {
  if (std::ranges::count(scenario.options, ":") > 0) {
    throw Failure(Reason::kForbidden, "a lone : among the options would make mpirun start another program");
  }
  for (const std::string& comment : read_options(compilation, scenario).comments) {
    if (comment.starts_with('!') || comment.starts_with('@')) {
      throw Failure(Reason::kForbidden, "in the studio, --comment runs no command and reads no file");
    }
  }
}

fs::path unused_log_folder(const fs::path& scratch) {
  for (int number = 1;; ++number) {
    if (fs::path folder = scratch / fmt::format("run-{}", number); !fs::exists(folder)) {
      return folder;
    }
  }
}

struct Printed {
  int status = 0;
  std::string results;
  std::string messages;
};

Printed launch(const support::Words& words) {
  Printed printed;
  const auto on_output = [&](std::string_view bytes) {
    if (printed.results.append(bytes).size() > kMostResultBytes) {
      throw Failure(Reason::kTooLarge, "the run's results are too large for the studio; use parlance run");
    }
  };
  // The end says why a run failed, so it is the start that goes.
  const auto on_errors = [&](std::string_view bytes) {
    if (printed.messages.append(bytes).size() > kMostMessageBytes) {
      printed.messages.replace(0, printed.messages.size() - kMostMessageBytes / 2, "[...]");
    }
  };
  const support::Exit exit = support::run({.words = words, .on_output = on_output, .on_errors = on_errors});
  if (exit.interrupted_by != 0) {
    throw Failure(Reason::kCancelled, "the run was stopped");
  }
  printed.status = exit.status;
  return printed;
}

void erase_all(std::string& text, const std::string& part) {
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at)) {
    text.erase(at, part.size());
  }
}

Json first_outputs(Json outputs, std::string& messages) {
  if (outputs.size() > kMostOutputs) {
    messages += fmt::format("Only the first {} of {} lines of output are shown.\n", kMostOutputs, outputs.size());
    outputs.erase(outputs.begin() + kMostOutputs, outputs.end());
  }
  return outputs;
}

Json first_tables(Json tables, std::string& messages) {
  std::size_t cells = 0;
  for (auto table = tables.begin(); table != tables.end(); ++table) {
    for (const Json& column : table->at("columns")) {
      cells += column.at("values").size();
    }
    if (cells > kMostCells) {
      messages += fmt::format("Only the first {} of {} tables are shown; the logs have them all.\n",
                              table - tables.begin(), tables.size());
      tables.erase(table, tables.end());
      break;
    }
  }
  return tables;
}

/// Also tells of the verdicts in the logs.
Json plots_of(const std::string& log_folder, const std::string& label, std::string& messages) {
  Json plots = Json::array();
  try {
    std::vector<report::Subject> subjects = report::read_subjects(
        {&log_folder, 1}, [&](const std::string& text) { messages += "warning: " + text + "\n"; });
    subjects.front().label = label;
    messages += results::assessment_text(results::assessment_of(subjects.front().repeats.front().logs));
    const report::Figures figures = report::figures_of(report::quantities_of(subjects), subjects);
    for (const report::Figure& figure : figures.shown) {
      if (!figure.svg.empty()) {
        plots.push_back({{"title", figure.caption.title}, {"svg", figure.svg}});
      }
    }
    for (const std::string& omission : figures.omissions) {
      messages += omission + "\n";
    }
  } catch (const Error& error) {
    messages += fmt::format("There are no plots: {}\n", error.what());
  }
  return plots;
}

Json answer_of(Printed printed, const std::string& label) {
  Json answer{
      {"status", printed.status}, {"outputs", Json::array()}, {"tables", Json::array()}, {"plots", Json::array()}};
  if (Json results = Json::parse(printed.results, nullptr, false); results.is_object()) {
    answer["outputs"] = first_outputs(std::move(results.at("outputs")), printed.messages);
    answer["tables"] = first_tables(std::move(results.at("tables")), printed.messages);
    if (const Json& folder = results["log_directory"]; folder.is_string()) {
      answer["log_folder"] = folder;
      answer["plots"] = plots_of(folder.get<std::string>(), label, printed.messages);
    }
  }
  answer["messages"] = std::move(printed.messages);
  return answer;
}

}  // namespace

Json answer_run(const Fields& fields, const Places& places) {
  const Scenario scenario{fields.integer("tasks", 1, kMostTasks), fields.words("options")};
  const std::string& backend = fields.text("backend");
  if (backend != "sockets" && backend != "mpi") {
    throw Failure(Reason::kInvalid, "\"backend\" must be sockets or mpi");
  }
  fs::current_path(places.folder.root() / data_folder_of(fields, places.folder));
  const Program program(fields);
  program.require_no_errors();
  const ir::Compilation& compilation = program.compilation();
  if (const auto code = embedded_code(*compilation.program); code && !fields.flag("trust")) {
    throw Failure(Reason::kUntrusted, *code);
  }
  check_options(compilation, scenario);

  // The path is part of the build's key in the cache, so it stays the same from run to run.
  const fs::path file = places.scratch / compilation.file.name();
  support::write_file(file, fields.text("text"));
  support::Words words{support::command_path("parlance"), "run", file, "--json"};
  support::append(words, {"--tasks", std::to_string(scenario.tasks), "--backend", backend});
  support::append(words, {"--log-dir", unused_log_folder(places.scratch), "--"});
  support::append(words, scenario.options);
  Printed printed = launch(words);
  erase_all(printed.messages, places.scratch / "");
  return answer_of(std::move(printed), file.stem());
}

}  // namespace parlance::studio
