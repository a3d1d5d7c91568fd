#include "tools/parlance/launcher.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>

#include "runtime/log/system_facts.h"
#include "runtime/values/text.h"

namespace parlance::cli {
namespace {

/// Passes standard error on, but holds back the launcher's boxes about a failure, which bury a task's own report.
class ErrorFilter {
 public:
  void feed(std::string_view bytes) {
    partial_ += bytes;
    std::size_t start = 0;
    for (std::size_t end = 0; (end = partial_.find('\n', start)) != std::string::npos; start = end + 1) {
      take_line(std::string_view(partial_).substr(start, end + 1 - start));
    }
    partial_.erase(0, start);
  }

  void finish(bool a_task_has_reported) {
    values::write_whole(STDERR_FILENO, box_ + partial_ + (a_task_has_reported ? "" : held_));
  }

 private:
  static bool is_about_a_failure(std::string_view text) {
    constexpr std::array kPhrases{"MPI_ABORT was invoked",
                                  "Primary job  terminated",
                                  "detected that one or more",
                                  "noticed that process",
                                  "exiting improperly",
                                  "called MPI_Abort",
                                  "sent help message help-mpi-api.txt",
                                  "orte_base_help_aggregate"};
    return std::ranges::any_of(kPhrases, [&](const char* phrase) { return text.find(phrase) != text.npos; });
  }

  static bool is_a_task_speaking(std::string_view line) {
    constexpr std::array kPhrases{": error: ", ": timeout after ", ": expectation \""};
    return line.starts_with("  processor ") || line.starts_with("  and on ") ||
           std::ranges::any_of(kPhrases, [&](const char* phrase) { return line.find(phrase) != line.npos; });
  }

  void take_line(std::string_view line) {
    constexpr std::size_t kLongestBox = 4096;
    const bool is_edge = line.size() > 50 && line.find_first_not_of("-\n") == std::string_view::npos;
    const bool in_box = !box_.empty();
    // A task's own line can land in the middle of a box.
    if (is_a_task_speaking(line)) {
      values::write_whole(STDERR_FILENO, line);
      return;
    }
    box_ += line;
    if (in_box != is_edge && box_.size() < kLongestBox) {
      return;
    }
    if (is_about_a_failure(box_)) {
      held_ += box_;
    } else {
      values::write_whole(STDERR_FILENO, box_);
    }
    box_.clear();
  }

  std::string partial_;
  std::string box_;
  std::string held_;
};

/// Passes standard output on, up to the notice of a crash that MPICH's launcher writes there in several pieces.
class OutputFilter {
 public:
  explicit OutputFilter(const support::Command::Reader& reader) : reader_(reader) {}

  void feed(std::string_view bytes) {
    held_ += bytes;
    std::size_t start = held_.find("\n==");
    while (start != std::string::npos && !opening_.starts_with(held_.substr(start, opening_.size()))) {
      start = held_.find("\n==", start + 1);
    }
    pass_on(start);
  }

  /// Returns the notice, if there was one.
  std::string finish() {
    pass_on(held_.starts_with(opening_) ? 0 : std::string::npos);
    return held_;
  }

 private:
  void pass_on(std::size_t count) {
    if (count > 0 && !held_.empty()) {
      reader_(std::string_view(held_).substr(0, count));
      held_.erase(0, count);
    }
  }

  const support::Command::Reader& reader_;
  const std::string opening_ = "\n" + std::string(83, '=') + "\n=   BAD TERMINATION";
  std::string held_;
};

bool names_task_count(const support::Words& launcher) {
  return std::ranges::any_of(launcher, [](const std::string& word) {
    return word == "-n" || word == "-np" || word == "--np" || word == "--ntasks" || word.starts_with("--ntasks=") ||
           (word.size() > 2 && word.starts_with("-n") && std::isdigit(static_cast<unsigned char>(word[2])) != 0);
  });
}

bool names_node_count(const support::Words& launcher) {
  return std::ranges::any_of(launcher, [](const std::string& word) {
    return word.starts_with("-N") || word.starts_with("--nodes") || word == "-ppn" ||
           std::ranges::any_of(std::array{"tasks-per-", "npernode", "ppr:"},
                               [&](const char* part) { return word.find(part) != word.npos; });
  });
}

/// Only the second asks, so that there is one answer, and none in the shell of `srun --pty`, which is the first.
bool is_second_task_of_slurm_step() {
  const char* const rank = std::getenv("SLURM_PROCID");
  return std::getenv("SLURM_STEP_ID") != nullptr && rank != nullptr && std::string_view(rank) == "1";
}

/// As variables rather than flags, which other launchers would refuse. The user's own settings stand.
Variables open_mpi_settings(bool crowds_this_host) {
  Variables settings{{"OMPI_MCA_rmaps_base_oversubscribe", "1"},
                     {"PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe"}};
  if (::geteuid() == 0) {
    settings.insert({{"OMPI_ALLOW_RUN_AS_ROOT", "1"}, {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"}});
  }
  if (crowds_this_host) {
    // A task that spins for a message would keep its sender from running.
    settings.insert({{"OMPI_MCA_mpi_yield_when_idle", "1"},
                     {"OMPI_MCA_hwloc_base_binding_policy", "none"},
                     {"PRTE_MCA_hwloc_default_binding_policy", "none"}});
  }
  std::erase_if(settings, [](const auto& setting) { return std::getenv(setting.first.c_str()) != nullptr; });
  return settings;
}

}  // namespace

bool is_in_allocation() {
  return std::ranges::any_of(std::array{"SLURM_JOB_ID", "PBS_JOBID", "LSB_JOBID", "PE_HOSTFILE"},
                             [](const char* name) { return std::getenv(name) != nullptr; });
}

void warn_once(const std::string& text) {
  static std::set<std::string> told;
  if (told.insert(text).second) {
    fmt::print(stderr, "parlance: warning: {}\n", text);
  }
}

Outcome run_launcher(const RunOptions& options, const Launch& launch) {
  std::optional<Int> tasks = options.tasks;
  support::Command command{.words = launch.launcher};
  if (!names_task_count(launch.launcher)) {
    tasks = options.tasks.value_or(kDefaultTasks);
    support::append(command.words, {"-n", std::to_string(*tasks)});
    if (!options.tasks && (is_in_allocation() || names_node_count(launch.launcher))) {
      warn_once(fmt::format("running {} tasks, whatever the size of the allocation; -n chooses", *tasks));
    }
  }
  if (is_second_task_of_slurm_step()) {
    warn_once(
        "srun has started parlance several times, and each copy launches the whole job or waits for its nodes; "
        "leave out srun, or give it as --launcher");
  }
  const Supervision supervision(options, launch, tasks);
  const auto cores = static_cast<Int>(log::usable_cores().size());
  command.environment = open_mpi_settings(!options.launcher && !is_in_allocation() && cores > 0 && tasks > cores);
  // Launchers differ in how they pass variables to other hosts, but all of them can start env.
  if (launch.program[0].find('=') == std::string::npos) {
    command.words.emplace_back("env");
    for (const auto& [name, value] : supervision.for_tasks()) {
      command.words.push_back(fmt::format("{}={}", name, value));
    }
  }
  support::append(command.words, launch.program);

  ErrorFilter errors;
  OutputFilter output(launch.on_output);
  command.on_output = [&](std::string_view bytes) { output.feed(bytes); };
  command.on_errors = [&](std::string_view bytes) { errors.feed(bytes); };
  Outcome outcome = supervision.run(command, launch.launcher[0]);
  const bool a_task_has_reported = supervision.a_task_has_reported() || outcome.has_bad_verdict;
  errors.finish(a_task_has_reported);
  if (const std::string notice = output.finish(); !a_task_has_reported) {
    values::write_whole(STDERR_FILENO, notice);
  }
  return outcome;
}

}  // namespace parlance::cli
