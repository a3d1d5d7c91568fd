#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "support/process.h"
#include "tools/parlance/commands.h"

namespace parlance::cli {

struct Launch {
  support::Words launcher;
  support::Words program;                ///< with its arguments
  std::filesystem::path scratch_folder;  ///< one that the tasks can write in, if possible
  support::Command::Reader on_output;
};

struct Outcome {
  std::optional<std::string> failure;  ///< who failed first, and how
  int interrupted_by = 0;
  std::optional<Int> tasks;  ///< unless the launcher chose
};

/// Starts the tasks and waits for them. Takes care of what the launcher would refuse: root, and more tasks than cores.
[[nodiscard]] Outcome launch_mpi(const RunOptions& options, const Launch& launch);

}  // namespace parlance::cli
