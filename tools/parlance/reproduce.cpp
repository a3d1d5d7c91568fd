#include <fmt/chrono.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <memory>
#include <set>

#include "runtime/values/text.h"
#include "tools/compare/compare.h"
#include "tools/parlance/backend_choice.h"
#include "tools/parlance/json_output.h"
#include "tools/parlance/sockets_launch.h"
#include "tools/parlance/subcommand.h"
#include "tools/reproduce/plan_text.h"
#include "tools/results/table_text.h"

namespace parlance::cli {
namespace {

namespace fs = std::filesystem;
using reproduce::Backend;
using reproduce::Plan;
using results::Run;
using support::Words;

struct ReproduceOptions {
  std::string logs;
  bool dry_run = false;
  bool trusts = false;
  bool skips_comments = false;
  bool shows_all = false;
  std::optional<std::string> topology;
  RunOptions run;
};

void warn(const std::string& text) { fmt::print(stderr, "parlance: warning: {}\n", text); }

reproduce::Wishes wishes_of(const ReproduceOptions& options) {
  const RunOptions& run = options.run;
  if (run.tasks && (*run.tasks < 1 || *run.tasks > INT_MAX)) {
    throw UsageError(fmt::format("--tasks needs a number from 1 to {}", INT_MAX));
  }
  if (std::isnan(run.timeout_seconds.value_or(0))) {
    throw UsageError("--timeout needs a number of seconds");
  }
  if (run.log_folder == "") {
    throw UsageError("--log-dir needs a folder");
  }
  reproduce::Wishes wishes{.trusts = options.trusts,
                           .skips_comments = options.skips_comments,
                           .tasks = run.tasks,
                           .topology = options.topology,
                           .transport = run.sockets.transport,
                           .waiting = run.sockets.wait,
                           .names_places = run.launcher || run.sockets.hosts};
  for (const Backend backend : {Backend::kSockets, Backend::kMpi, Backend::kSimulator}) {
    wishes.backend = run.backend == name_of(backend) ? backend : wishes.backend;
  }
  const auto add = [&](const char* name, const auto& value) {
    if (value) {
      wishes.launching.push_back(fmt::format("{}={}", name, *value));
    }
  };
  add("--launcher", run.launcher);
  add("--hosts", run.sockets.hosts);
  add("--remote-shell", run.sockets.remote_shell);
  add("--keep-alive", run.sockets.keep_alive);
  add("--port", run.sockets.port);
  add("--coordinator", run.sockets.coordinator);
  add("--timeout", run.timeout_seconds);
  return wishes;
}

/// Which options make sense is known only once the log has given the backend.
void check_options(const ReproduceOptions& options, const Plan& plan) {
  RunOptions run = options.run;
  if (options.topology && plan.backend != Backend::kSimulator) {
    throw UsageError("--topology is for a simulation; give --backend sim too");
  }
  if (run.launcher == "") {
    throw UsageError("--launcher needs a command");
  }
  if (plan.backend != Backend::kSimulator) {
    run.backend = name_of(plan.backend);
    run.tasks = plan.tasks;
    static_cast<void>(target_to_run(run, nullptr));
  } else if (const auto option =
                 run.launcher ? std::optional<std::string>("--launcher") : first_socket_option(run.sockets)) {
    throw UsageError(*option + " is for a real run, and this one is simulated; choose a --backend");
  }
}

/// One that holds nothing, so that no earlier file is replaced and no link is followed.
fs::path choose_folder(const std::optional<std::string>& chosen, const std::string& name) {
  std::error_code ignored;
  if (chosen) {
    const auto is_draft = [](const fs::path& path) {
      return path.filename().string().starts_with(support::kDraftPrefix);
    };
    if (fs::exists(fs::symlink_status(*chosen, ignored)) &&
        !(fs::is_directory(*chosen, ignored) && std::ranges::all_of(fs::directory_iterator(*chosen), is_draft))) {
      throw Error(*chosen + " is not an empty folder; reproduce needs one of its own, so give --log-dir a new name");
    }
    return *chosen;
  }
  const std::string stem =
      fmt::format("parlance-logs/{}-again-{:%Y%m%d-%H%M%S}", name, fmt::localtime(std::time(nullptr)));
  fs::path folder = stem;
  for (int attempt = 2; fs::exists(fs::symlink_status(folder, ignored)); ++attempt) {
    folder = fmt::format("{}-{}", stem, attempt);
  }
  return folder;
}

/// Passes on what a log's program prints, without the characters that would steer a terminal.
support::Command::Reader plain_copy(std::function<void(std::string_view)> write) {
  return [write = std::move(write), previous = '\0'](std::string_view bytes) mutable {
    std::string text(bytes);
    for (char& c : text) {
      const auto byte = static_cast<unsigned char>(c);
      const bool is_c1 = std::exchange(previous, c) == '\xC2' && byte >= 0x80 && byte < 0xA0;
      c = is_c1 ? '\xA0' : (byte < ' ' && c != '\n' && c != '\t') || byte == 0x7F ? ' ' : c;
    }
    write(text);
  };
}

/// As another process, so that the printed command is what runs and its variables end with it. Returns its status.
int launch(const ReproduceOptions& options, const Plan& plan, const Words& arguments, Json& document) {
  std::string output;
  support::Command command{
      .words = {fs::read_symlink("/proc/self/exe")},
      .environment = plan.variables,
      .on_output = plain_copy(support::write_standard_output),
      .on_errors = plain_copy([](std::string_view text) { values::write_whole(STDERR_FILENO, text); })};
  support::append(command.words, arguments);
  if (options.run.json) {
    command.words.insert(command.words.begin() + 2, "--json");
    command.on_output = [&](std::string_view bytes) { output += bytes; };
  }
  if (plan.backend == Backend::kSimulator) {
    command.time_limit_seconds = options.run.timeout_seconds;
  }
  const support::Exit exit = support::run(command);
  const Json result = Json::parse(output, nullptr, false);
  if (result.contains("outputs")) {
    std::ranges::copy(result["outputs"], std::back_inserter(document["outputs"]));
  }
  if (exit.timed_out) {
    throw Error("timeout: the simulation did not end in time");
  }
  if (exit.interrupted_by != 0) {
    document["error"] = "interrupted";
    return 128 + exit.interrupted_by;
  }
  if (exit.status != kSuccess && exit.status != kBadVerdict) {
    throw Error("the new run failed" +
                (result.contains("error") ? ": " + results::printable(result["error"].get<std::string>()) : ""));
  }
  return exit.status;
}

/// A log that the recorded run lacks would count as a difference, though nothing is known about it.
Run counterpart(const Run& recorded, const fs::path& folder, bool has_same_tasks) {
  Run run = std::move(results::read_runs(folder, warn).front());
  std::set<Int> processors;
  for (const results::Log& log : recorded.logs) {
    processors.insert(log.processor);
  }
  const auto is_unrecorded = [&](const results::Log& log) { return !processors.contains(log.processor); };
  const auto first = std::ranges::find_if_not(run.logs, is_unrecorded);
  if (has_same_tasks && first != run.logs.end()) {
    // Only a run's first log is sure to be whole.
    if (first != run.logs.begin()) {
      *first = results::read_log(first->name);
    }
    std::erase_if(run.logs, is_unrecorded);
  }
  return run;
}

void compare_runs(const ReproduceOptions& options, const Plan& plan, const std::vector<Run>& recorded, Json& document) {
  std::vector<Run> again;
  bool is_identical = true;
  for (std::size_t i = 0; i < recorded.size(); ++i) {
    again.push_back(counterpart(recorded[i], plan.log_folders[i], plan.tasks == plan.recipe.tasks));
    is_identical = is_identical && compare::compare({&recorded[i], 1}, {&again[i], 1}).tables_are_identical;
  }
  const compare::Comparison comparison = compare::compare(recorded, again);
  if (options.run.json) {
    document["identical"] = is_identical;
    document["comparison"] = compare::comparison_document(comparison);
    return;
  }
  const char* verdict = comparison.series.empty() && is_identical ? "Ran again, with no tables to compare."
                        : is_identical ? "Reproduced: the tables are identical to the recorded ones."
                                       : "Ran again: the tables differ from the recorded ones.";
  support::write_standard_output(
      fmt::format("\n{}\n{}\n", compare::comparison_text(comparison, options.shows_all), verdict));
}

void refuse_unless_allowed(const Plan& plan) {
  if (!plan.obstacles.empty()) {
    throw Error(results::printable(fmt::format("cannot reproduce this run: {}", fmt::join(plan.obstacles, "; "))));
  }
  if (!plan.needs_trust.empty()) {
    throw Error(results::printable(fmt::format("refused without --trust: {}", fmt::join(plan.needs_trust, "; "))) +
                "\nRead the program with --dry-run, and give --trust only if you would run its author's commands.");
  }
}

/// The folder is made only if the plan will run.
Plan plan_and_claim_folder(const ReproduceOptions& options, const reproduce::Wishes& wishes,
                           const std::vector<Run>& recorded, const std::vector<reproduce::Recipe>& recipes) {
  while (true) {
    Plan plan = make_plan(recorded, recipes, wishes, choose_folder(options.run.log_folder, recipes.front().name));
    check_options(options, plan);
    if (options.dry_run || !plan.may_run()) {
      return plan;
    }
    support::make_folder(options.run.log_folder ? plan.folder : plan.folder.parent_path());
    // Another of us may have chosen the same name in the same second.
    if (options.run.log_folder || fs::create_directory(plan.folder)) {
      return plan;
    }
  }
}

int carry_out(const ReproduceOptions& options, const reproduce::Wishes& wishes, Json& document) {
  const std::vector<Run> recorded = results::read_runs(options.logs, warn);
  const std::vector<reproduce::Recipe> recipes = reproduce::recover_repeats(recorded);
  const Plan plan = plan_and_claim_folder(options, wishes, recorded, recipes);

  const std::vector<results::Difference> differences = reproduce::machine_differences(recorded.front());
  const std::string summary = summary_text(plan, differences);
  if (options.run.json) {
    document["plan"] = plan_json(plan, differences);
  } else if (options.dry_run) {
    support::write_standard_output(script_text(plan, summary));
  } else {
    support::write_standard_output(summary + (plan.may_run() ? "\n" + commands_text(plan) + "\n" : ""));
  }
  if (options.dry_run && plan.obstacles.empty()) {
    return kSuccess;
  }
  refuse_unless_allowed(plan);

  prepare_folder(plan);
  document["log_directory"] = plan.folder.string();
  document["outputs"] = Json::array();
  int worst = kSuccess;
  for (const Words& command : plan.commands) {
    const int status = launch(options, plan, command, document);
    if (status != kSuccess && status != kBadVerdict) {
      return status;
    }
    worst = std::max(worst, status);
  }
  compare_runs(options, plan, recorded, document);
  return worst;
}

}  // namespace

Runner declare_reproduce(Subcommand& command) {
  const auto options = std::make_shared<ReproduceOptions>();
  command.positional("LOGS", options->logs, "A log, a merged log or a run's folder");
  command.flag("--dry-run", options->dry_run, "Print the plan as shell commands; write and run nothing");
  command.flag("--trust", options->trusts,
               "Allow the log's embedded code, commands, files, compiler flags and environment");
  command.flag("--no-comments", options->skips_comments, "Leave out the recorded comments, and so their commands");
  command.option("--log-dir", options->run.log_folder, "DIR",
                 "A new or empty folder to work in [one under parlance-logs/]");
  command.choice("--backend", options->run.backend, {"sockets", "mpi", "sim"}, "What runs it [as recorded]");
  command.option("-n,--tasks", options->run.tasks, "N", "How many tasks [as recorded]");
  command.option("--topology", options->topology, "SHAPE", "That of a simulation [as recorded]");
  command.launching(options->run);
  command.flag("--all", options->shows_all, "Show every processor in the comparison");
  command.flag("--json", options->run.json, "Print one JSON document");
  command.footer("A recorded launcher, list of hosts or remote shell is never used, even with --trust.");
  return [options] {
    const reproduce::Wishes wishes = wishes_of(*options);
    Json document{{"schema", "parlance.reproduction/1"}, {"dry_run", options->dry_run}};
    const int status = noting_errors(document, [&] { return carry_out(*options, wishes, document); });
    if (options->run.json) {
      print_json(document);
    }
    return status;
  };
}

}  // namespace parlance::cli
