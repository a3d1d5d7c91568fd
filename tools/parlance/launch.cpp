#include "tools/parlance/launch.h"

#include <fmt/format.h>

#include <cstdlib>

#include "runtime/values/data_folder.h"
#include "runtime/values/run_variables.h"
#include "runtime/values/text.h"

namespace parlance::cli {

Supervision::Supervision(const RunOptions& options, const Launch& launch, std::optional<Int> tasks)
    : folder_(launch.scratch_folder),
      failure_file_(folder_.path() / "failure"),
      tasks_(tasks),
      timeout_seconds_(options.timeout_seconds),
      for_tasks_(launch.settings),
      secrets_(launch.secrets),
      has_expectations_(launch.has_expectations) {
  for_tasks_[kFailureFileVariable] = failure_file_;
  if (tasks) {
    for_tasks_[kExpectedTasksVariable] = std::to_string(*tasks);
  }
  if (timeout_seconds_) {
    for_tasks_[kTimeoutVariable] = fmt::format("{}", *timeout_seconds_);
  }
  if (const char* folder = std::getenv(values::kDataFolderVariable); folder != nullptr && *folder != '\0') {
    for_tasks_[values::kDataFolderVariable] = std::filesystem::absolute(folder);
  }
  if (!options.collectives.empty()) {
    for_tasks_["PARLANCE_COLLECTIVE"] = fmt::to_string(fmt::join(options.collectives, ","));
  }
}

Outcome Supervision::run(support::Command command, const std::string& name) const {
  // The tasks end themselves on time. This is for a launcher that hangs before or after them.
  constexpr double kGraceSeconds = 15;
  if (timeout_seconds_) {
    command.time_limit_seconds = *timeout_seconds_ + kGraceSeconds;
  }
  // Now and then Open MPI 4's mpirun deadlocks after an abort, with all its tasks dead.
  command.seconds_left = [this] { return a_task_has_reported() ? std::optional(double{kGraceSeconds}) : std::nullopt; };
  command.environment.insert(for_tasks_.begin(), for_tasks_.end());
  command.environment.insert(secrets_.begin(), secrets_.end());
  const support::Exit exit = support::run(command);

  Outcome outcome{.interrupted_by = exit.interrupted_by, .tasks = tasks_};
  // Ctrl-C may reach the tasks too, and one of them then takes it for its own failure.
  if (exit.interrupted_by != 0) {
    outcome.failure = "interrupted";
  } else if (a_task_has_reported()) {
    outcome.failure = values::read_file(failure_file_, std::size_t{32} << 20);
  } else if (exit.timed_out) {
    outcome.failure = "timeout: " + name + " did not end in time";
  } else if (exit.status == kBadVerdict && has_expectations_) {
    outcome.has_bad_verdict = true;
  } else if (exit.status != 0) {
    outcome.failure = fmt::format("{} ended with status {}", name, exit.status);
  }
  return outcome;
}

}  // namespace parlance::cli
