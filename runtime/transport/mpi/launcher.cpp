#include "runtime/transport/mpi/launcher.h"

#include <cstdlib>

#include "runtime/values/error.h"

namespace parlance::transport::mpi {

// In both lists the innermost launcher comes first: mpirun often runs inside a Slurm step of another size.

Int rank_from_launcher() {
  for (const char* name : {"OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK", "MV2_COMM_WORLD_RANK", "SLURM_PROCID"}) {
    if (const char* value = std::getenv(name)) {
      return std::strtoll(value, nullptr, 10);
    }
  }
  return 0;
}

void check_world_size(Int world_size, const std::string& library) {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "MV2_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    const char* value = std::getenv(name);
    if (value == nullptr) {
      continue;
    }
    if (world_size == 1 && std::strtoll(value, nullptr, 10) > 1) {
      const bool is_srun = std::string_view(name).starts_with("SLURM");
      throw Error(std::string("the launcher started ") + value + " tasks (" + name +
                  "), but MPI finds this one alone: the launcher belongs to another MPI. The program was built with " +
                  library + (is_srun ? "; give srun --mpi=pmix (Open MPI) or --mpi=pmi2 (MPICH), " : "; ") +
                  "use that MPI's launcher, or build again with MPICXX set to the other's compiler");
    }
    return;
  }
}

}  // namespace parlance::transport::mpi
