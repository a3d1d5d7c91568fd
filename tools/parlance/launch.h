#pragma once

// What is the same however tasks are started: what they are told, and how their end is read.

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "support/files.h"
#include "support/process.h"
#include "tools/parlance/commands.h"

namespace parlance::cli {

inline constexpr Int kDefaultTasks = 2;

using Variables = std::map<std::string, std::string>;

struct Launch {
  support::Words launcher;               ///< empty if the program starts its own tasks
  support::Words program;                ///< with its arguments
  std::filesystem::path scratch_folder;  ///< one that the tasks can write in, if possible
  support::Command::Reader on_output;
  Variables settings;  ///< for every task; they may appear on a command line
  Variables secrets;   ///< these may not
  bool has_expectations = false;
};

struct Outcome {
  std::optional<std::string> failure;  ///< who failed first, and how
  bool has_bad_verdict = false;        ///< the tasks ended with the status for that, and have said why
  int interrupted_by = 0;
  std::optional<Int> tasks;  ///< unless the launcher chose
};

/// One run, from the side of the command that starts it.
class Supervision {
 public:
  Supervision(const RunOptions& options, const Launch& launch, std::optional<Int> tasks);

  /// What each task must find in its environment, but for the secrets.
  [[nodiscard]] const Variables& for_tasks() const { return for_tasks_; }

  /// Adds the variables and the time limit to `command`, and waits for it. `name` is what a failure calls it.
  [[nodiscard]] Outcome run(support::Command command, const std::string& name) const;

  [[nodiscard]] bool a_task_has_reported() const { return std::filesystem::exists(failure_file_); }

 private:
  support::TemporaryFolder folder_;
  std::filesystem::path failure_file_;
  std::optional<Int> tasks_;
  std::optional<double> timeout_seconds_;
  Variables for_tasks_;
  Variables secrets_;
  bool has_expectations_;
};

}  // namespace parlance::cli
