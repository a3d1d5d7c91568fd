#pragma once

// What the launcher has told this process through its environment.

#include <string>

#include "runtime/values/kinds.h"

namespace parlance::transport::mpi {

/// 0 if it does not say.
[[nodiscard]] Int rank_from_launcher();

/// Under another MPI's launcher, each process believes that it is alone. Throws Error if that has happened.
void check_world_size(Int world_size, const std::string& library);

}  // namespace parlance::transport::mpi
