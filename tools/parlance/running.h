#pragma once

// Builds a program and launches it, for the commands that want its logs.

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/common/program_input.h"
#include "tools/parlance/launch.h"
#include "tools/results/log_reader.h"

namespace parlance::cli {

/// One launch, or the attempt at it.
struct Launched {
  std::string output;                     ///< what the program printed, unless a watcher took it
  std::vector<results::Log> logs;         ///< by processor
  std::optional<std::string> log_folder;  ///< absent without logs
  Outcome outcome;

  /// As the command's exit status.
  [[nodiscard]] int status() const;
};

struct RunResults {
  std::string backend;  ///< as `--backend` takes it
  std::string source;
  std::vector<Launched> launches;         ///< at least one; only the last can have failed
  std::optional<std::string> log_folder;  ///< that of the launch, or the one that holds those of the repeats

  /// The launch that failed, or else the first with a bad verdict, or else the first.
  [[nodiscard]] const Launched& worst() const;
};

/// Any of these may be absent.
struct RunWatcher {
  std::function<void(Int repeat)> on_start;
  support::Command::Reader on_output;
  std::function<void(const Launched& launched)> on_end;  ///< of each launch that had a start
};

/// Builds once and launches `options.repeats` times, up to the first failure. `options.program` and `options.json` are
/// not read. Nothing goes to standard output; diagnostics and the tasks' errors go to standard error. Any failure is
/// in the last launch's outcome, and only UsageError is thrown.
[[nodiscard]] RunResults run_program(const tools::ProgramInput& input, const RunOptions& options,
                                     const RunWatcher& watcher = {});

/// The same for the file or example that `options.program` names.
[[nodiscard]] RunResults run_named_program(const RunOptions& options, const RunWatcher& watcher = {});

}  // namespace parlance::cli
