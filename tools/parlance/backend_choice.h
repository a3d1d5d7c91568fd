#pragma once

// Which backend a command uses, and what its options mean to that backend.

#include "backends/cpp/backend_arguments.h"
#include "compiler/ir/program.h"
#include "support/process.h"
#include "tools/parlance/commands.h"

namespace parlance::cli {

/// MPI unless `--backend` says otherwise. Throws UsageError for an option of the other backend.
[[nodiscard]] const backends::cpp::Target& target_to_build(const BuildOptions& options);

/// Without `--backend`: sockets, unless an option, the program or a batch system asks for MPI. `program` is null
/// before it has been read. Throws UsageError for an option of the other backend.
[[nodiscard]] const backends::cpp::Target& target_to_run(const RunOptions& options, const ir::Program* program);

/// As `--backend` takes it.
[[nodiscard]] std::string backend_name(const backends::cpp::Target& target);

[[nodiscard]] backends::cpp::Stack stack_of(const backends::cpp::Target& target, const CompiledOptions& options);

/// `--ssend` and `--reduce`, as both `parlance build` and the backend take them.
[[nodiscard]] support::Words mpi_arguments(const CompiledOptions& options);

}  // namespace parlance::cli
