#pragma once

#include <memory>

#include "backends/api/backend.h"
#include "backends/cpp/target.h"

namespace parlance::backends::cpp {

[[nodiscard]] std::unique_ptr<Backend> make_backend(const Target& target);

/// Throws Error for an operator that MPI does not have.
void check(const TargetOptions& options);

}  // namespace parlance::backends::cpp
