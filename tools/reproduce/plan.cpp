#include "tools/reproduce/plan.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "runtime/collectives/algorithms.h"
#include "runtime/log/encoding.h"
#include "runtime/log/system_facts.h"
#include "runtime/values/data_files.h"
#include "runtime/values/data_folder.h"
#include "runtime/values/text.h"
#include "tools/reproduce/data_folder.h"
#include "tools/results/table_text.h"

namespace parlance::reproduce {
namespace {

namespace fs = std::filesystem;

/// A log of a whole cluster must not start as many processes on the reader's laptop.
constexpr Int kMostTasksUnasked = 256;

/// What repeats have in common.
auto test_of(const Recipe& recipe) {
  return std::tie(recipe.source, recipe.options, recipe.tasks, recipe.recorded_backend, recipe.synchronous_sends,
                  recipe.reduction_operator, recipe.is_traced, recipe.is_profiled, recipe.collectives,
                  recipe.sockets.transport, recipe.simulation, recipe.missing_files);
}

bool have_same_data(const Recipe& one, const Recipe& other) {
  return std::ranges::equal(one.data_files, other.data_files, {}, &results::DataFile::bytes, &results::DataFile::bytes);
}

void add_once(Words& words, const std::string& word) {
  if (std::ranges::count(words, word) == 0) {
    words.push_back(word);
  }
}

class Planner {
 public:
  Planner(const Wishes& wishes, Plan& plan) : wishes_(wishes), plan_(plan), recipe_(plan.recipe) {}

  void plan(const results::Run& first_run, std::span<const Recipe> recipes) {
    for (const Recipe& recipe : recipes) {
      for (const std::string& caveat : recipe.caveats) {
        add_once(plan_.caveats, caveat);
      }
    }
    choose_place();
    plan_code();
    plan_surroundings();
    plan_files();
    plan_.backend == Backend::kSimulator ? plan_simulation(first_run) : plan_launch();
    plan_collectives();
    plan_comments();
    if (recipe_.untrapped_signals) {
      pass("no-trap", 'N', *recipe_.untrapped_signals);
    }
    for (const Recipe& recipe : recipes) {
      plan_.commands.push_back(command_for(recipe.seed, plan_.commands.size(), recipes.size()));
    }
  }

 private:
  void note(std::string text) { plan_.caveats.push_back(std::move(text)); }

  /// For what stops a log that is not trusted.
  bool permit(std::string what) {
    (wishes_.trusts ? plan_.trusted : plan_.needs_trust).push_back(std::move(what));
    return wishes_.trusts;
  }

  /// For what an ordinary log has, and can do without.
  bool include(std::string what) {
    (wishes_.trusts ? plan_.trusted : plan_.left_out).push_back(std::move(what));
    return wishes_.trusts;
  }

  /// Gives an option to the backend, by its capital letter if the program has taken the long name for itself.
  void pass(const std::string& long_name, char short_name, const std::string& value) {
    if (value.find('\0') != std::string::npos) {
      note("The recorded --" + long_name + " has a NUL, and is left out.");
    } else if (std::ranges::count(recipe_.options, long_name, &OptionValue::long_name) == 0) {
      after_.push_back("--" + long_name + "=" + value);
    } else if (short_name != 0) {
      support::append(after_, {{'-', short_name}, value});
    } else {
      note("The program has an option --" + long_name + " of its own, so the backend's is left out.");
    }
  }

  void choose_place() {
    if (!wishes_.backend && !recipe_.backend) {
      const std::string what = recipe_.recorded_backend.empty()
                                   ? "the log does not name its backend"
                                   : "Parlance cannot run the backend " + recipe_.recorded_backend;
      throw Error(results::printable(what + "; choose one with --backend"));
    }
    plan_.backend = wishes_.backend ? *wishes_.backend : *recipe_.backend;
    plan_.tasks = wishes_.tasks.value_or(recipe_.tasks);
    if (plan_.backend != recipe_.backend) {
      note(fmt::format("The backend is {}, as asked; the recorded one is {}.", name_of(plan_.backend),
                       recipe_.recorded_backend.empty() ? "unknown" : recipe_.recorded_backend));
    }
    if (plan_.tasks != recipe_.tasks) {
      note(fmt::format("The number of tasks is {}, as asked; the recorded one is {}.", plan_.tasks, recipe_.tasks));
    }
    if (plan_.backend == Backend::kSimulator || wishes_.names_places) {
      return;
    }
    if (recipe_.hosts > 1) {
      note(fmt::format(
          "The recorded run was on {} hosts. This one names none, so outside a batch allocation it stays on "
          "this host; give --launcher or --hosts to spread it.",
          recipe_.hosts));
    }
    if (!wishes_.tasks && plan_.tasks > kMostTasksUnasked) {
      plan_.obstacles.push_back(fmt::format(
          "it would start {0} tasks; confirm that with -n {0}, or give --launcher, --hosts or --backend sim",
          plan_.tasks));
    }
  }

  void plan_code() {
    if (recipe_.has_embedded_code && permit("the program has embedded code")) {
      note("The log does not hold the headers, libraries or files that the embedded code may use.");
    }
  }

  void plan_surroundings() {
    Words names;
    std::ranges::transform(recipe_.environment, std::back_inserter(names), &log::Entry::key);
    if (!names.empty() && include(fmt::format("the recorded environment: {}", fmt::join(names, " ")))) {
      for (const auto& [name, value] : recipe_.environment) {
        plan_.variables[name] = value;
      }
    }
    Words flags = recipe_.compiler_flags;
    support::append(flags, recipe_.linker_flags);
    if (!flags.empty() && plan_.backend != Backend::kSimulator &&
        include("the recorded compiler flags: " + support::join_words(flags))) {
      set_flags("CPPFLAGS", recipe_.compiler_flags);
      set_flags("LIBS", recipe_.linker_flags);
    }
  }

  /// The user's own come last, and so prevail.
  void set_flags(const char* variable, const Words& flags) {
    const char* own = std::getenv(variable);
    if (!flags.empty()) {
      plan_.variables[variable] = support::join_words(flags) + (own == nullptr ? "" : std::string(" ") + own);
    }
  }

  void plan_files() {
    // Always, so that it is the runtime that keeps a program from other files, and not our reading of its source.
    plan_.variables[values::kDataFolderVariable] = plan_.data_folder();
    for (const MissingFile& file : recipe_.missing_files) {
      if (permit(fmt::format("the program reads {}, which the log does not hold ({})", file.path, file.reason))) {
        borrow(file);
      }
    }
  }

  void borrow(const MissingFile& file) {
    std::error_code ignored;
    if (!fs::is_regular_file(file.path, ignored) || ::access(file.path.c_str(), R_OK) != 0) {
      plan_.obstacles.push_back("the data file " + file.path +
                                " is neither in the log nor readable from the current folder");
    } else if (file.checksum &&
               log::checksum(values::read_file(file.path, values::DataFiles::kLargestFile)) != *file.checksum) {
      plan_.obstacles.push_back("the data file " + file.path + " here is not the recorded one: its checksum differs");
    } else {
      plan_.borrowed_files.push_back({file.path, fs::absolute(file.path)});
      if (!file.checksum) {
        note("The data file " + file.path + " is taken from this machine; the log cannot show whether it is the same.");
      }
    }
  }

  void plan_comments() {
    if (wishes_.skips_comments) {
      return;
    }
    const auto described = [](const std::string& comment) {
      return (comment[0] == '!' ? "a comment runs the command: " : "a comment reads the file: ") + comment.substr(1);
    };
    for (const std::string& comment : recipe_.comments) {
      if ((comment.starts_with('!') || comment.starts_with('@')) && !permit(described(comment))) {
        continue;
      }
      if (comment.starts_with('@') && ::access(comment.c_str() + 1, R_OK) != 0) {
        note("The comment " + comment + " is left out, since there is no such file here.");
      } else {
        pass("comment", 'C', comment);
      }
    }
    for (const std::string& comment : recipe_.lost_comments) {
      if (wishes_.trusts) {
        note("The comment " + comment + " is left out, since the log does not have its exact words.");
      } else {
        permit(described(comment));
      }
    }
  }

  void plan_collectives() {
    // Naming one would take a simulation out of logical time.
    if (recipe_.backend == Backend::kSimulator && plan_.backend == Backend::kSimulator &&
        recipe_.simulation.model == "logical") {
      return;
    }
    for (const std::string& choice : recipe_.collectives) {
      try {
        collectives::Choices().add(choice, plan_.backend == Backend::kMpi);
        before_.push_back("--collective=" + choice);
      } catch (const Error& error) {
        plan_.backend == recipe_.backend
            ? plan_.obstacles.emplace_back(std::string("the recorded ") + error.what())
            : plan_.caveats.emplace_back("This backend has no --collective " + choice + ".");
      }
    }
  }

  void plan_launch() {
    before_ = {std::string("--backend=") + name_of(plan_.backend)};
    if (recipe_.is_traced) {
      before_.emplace_back("--trace");
    }
    if (recipe_.is_profiled) {
      before_.emplace_back("--profile");
    }
    Words of_mpi;
    if (recipe_.synchronous_sends) {
      of_mpi.emplace_back("--ssend");
    }
    if (recipe_.reduction_operator) {
      of_mpi.push_back("--reduce=" + *recipe_.reduction_operator);
    }
    if (plan_.backend == Backend::kMpi) {
      support::append(before_, of_mpi);
    } else {
      plan_sockets();
      if (!of_mpi.empty()) {
        note("Only MPI has " + support::join_words(of_mpi) + ".");
      }
    }
    support::append(before_, wishes_.launching);
  }

  void plan_sockets() {
    const Sockets& sockets = recipe_.sockets;
    // Unix sockets are the default wherever they can be used.
    if (wishes_.transport || sockets.transport.value_or("unix") != "unix") {
      before_.push_back("--transport=" + (wishes_.transport ? *wishes_.transport : *sockets.transport));
    }
    const bool is_crowded = !wishes_.names_places && plan_.tasks > std::ssize(log::usable_cores());
    if (wishes_.waiting) {
      before_.push_back("--wait=" + *wishes_.waiting);
    } else if (sockets.waiting && (sockets.waiting_was_asked || (sockets.waiting == "sleep" && !is_crowded))) {
      before_.push_back("--wait=" + *sockets.waiting);
    } else if (sockets.waiting == "spin" && is_crowded) {
      note("The recorded tasks each had a core and spun while they waited; here they share cores, and will sleep.");
    }
    if (sockets.always_has_headers) {
      plan_.variables["PARLANCE_HEADERS"] = "always";
    }
  }

  void plan_simulation(const results::Run& run) {
    const Simulation& simulation = recipe_.simulation;
    const bool keeps_topology = !wishes_.topology && (simulation.topology_was_asked || plan_.tasks == recipe_.tasks);
    if (const std::optional<std::string>& topology = keeps_topology ? simulation.topology : wishes_.topology) {
      before_.push_back("--topology=" + *topology);
    }
    if (recipe_.backend != Backend::kSimulator) {
      return;
    }
    if (simulation.topology && !keeps_topology) {
      note(fmt::format("The topology is {}; the recorded one is {}.",
                       wishes_.topology.value_or("one that fits the tasks"), *simulation.topology));
    }
    if (!simulation.machine.empty() && simulation.machine != "bgq") {
      note("Every figure is that of the recorded machine, " + simulation.machine +
           ", but the new run will call it bgq.");
    }
    before_.push_back("--model=" + simulation.model);
    for (const std::string& setting : simulation.settings) {
      before_.push_back("--set=" + setting);
    }
    if (simulation.hierarchy.value_or("tasks:1") != "tasks:1") {
      pass("hierarchy", 0, *simulation.hierarchy);
    }
    if (simulation.multicasts_synchronize) {
      pass("mcastsync", 'M', "1");
    }
    if (simulation.kills_repetitions) {
      pass("kill-reps", 'K', "1");
    }
    // A large simulation writes logs only for the processors that are named.
    if (std::ssize(run.logs) < recipe_.tasks && plan_.tasks > kMostTasksUnasked &&
        std::ssize(run.logs) <= kMostNamedLogs) {
      std::vector<Int> processors;
      std::ranges::transform(run.logs, std::back_inserter(processors), &results::Log::processor);
      plan_.variables["NCPTL_LOG_ONLY"] = fmt::to_string(fmt::join(processors, ","));
    } else if (std::ssize(run.logs) > kMostNamedLogs) {
      plan_.variables["NCPTL_LOG_ONLY"] = fmt::format("{}-{}", run.logs.front().processor, run.logs.back().processor);
    }
  }

  Words command_for(std::optional<Int> seed, std::size_t run, std::size_t runs) {
    const bool simulates = plan_.backend == Backend::kSimulator;
    const fs::path logs = runs == 1 ? plan_.folder : plan_.folder / fmt::format("repeat-{}", run + 1);
    plan_.log_folders.push_back(logs);
    Words words{simulates ? "sim" : "run", plan_.source_file(), "--log-dir=" + logs.string(),
                fmt::format("--tasks={}", plan_.tasks)};
    if (recipe_.is_lenient) {
      words.emplace_back("--lenient");
    }
    support::append(words, before_);
    Words after = option_words(recipe_);
    if (seed && (simulates || recipe_.uses_randomness)) {
      (simulates ? words : after).push_back(fmt::format("--seed={}", *seed));
      plan_.seeds.push_back(*seed);
    }
    support::append(after, after_);
    if (!after.empty()) {
      words.emplace_back("--");
      support::append(words, after);
    }
    return words;
  }

  static constexpr Int kMostNamedLogs = 4096;

  const Wishes& wishes_;
  Plan& plan_;
  const Recipe& recipe_;
  Words before_;  ///< options of the command
  Words after_;   ///< options of the backend, which follow the program's
};

}  // namespace

std::vector<Recipe> recover_repeats(std::span<const results::Run> runs) {
  std::vector<Recipe> recipes;
  for (const results::Run& run : runs) {
    recipes.push_back(recover(run));
    if (test_of(recipes.back()) != test_of(recipes.front()) || !have_same_data(recipes.back(), recipes.front())) {
      throw Error(results::printable(
          fmt::format("the logs are of different tests, such as those of {} and {}; give the logs of one",
                      runs.front().logs.front().name, run.logs.front().name)));
    }
  }
  return recipes;
}

Plan make_plan(std::span<const results::Run> runs, std::span<const Recipe> recipes, const Wishes& wishes,
               const fs::path& folder) {
  Plan plan{.recipe = recipes.front(), .folder = folder.string().starts_with('-') ? "." / folder : folder};
  Planner(wishes, plan).plan(runs.front(), recipes);
  return plan;
}

void prepare_folder(const Plan& plan) {
  support::write_file(plan.source_file(), plan.recipe.source);
  if (!plan.recipe.data_files.empty() || !plan.borrowed_files.empty()) {
    write_data_folder(plan.recipe, plan.data_folder());
  }
  // Links rather than copies, since FILE_DATA is for files that change during the run.
  for (const BorrowedFile& file : plan.borrowed_files) {
    fs::create_symlink(file.here, plan.data_folder() / values::name_in_data_folder(file.recorded_path));
  }
}

}  // namespace parlance::reproduce
