#pragma once

#include "tools/parlance/launch.h"

namespace parlance::cli {

/// Has mpirun, srun or the like start the tasks, and waits for them. Takes care of what Open MPI would refuse: root,
/// and more tasks than cores.
[[nodiscard]] Outcome run_launcher(const RunOptions& options, const Launch& launch);

/// Whether a batch system has given this process some hosts.
[[nodiscard]] bool is_in_allocation();

/// On standard error, and not again for each repeat of a run.
void warn_once(const std::string& text);

}  // namespace parlance::cli
