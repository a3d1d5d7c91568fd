#include "backends/trace/routines.h"

#include <array>

namespace parlance::trace {
namespace {

struct Entry {
  std::string_view blocking;
  std::string_view asynchronous;
  bool has_root = false;
};

// In the order of Routine.
constexpr std::array<Entry, static_cast<std::size_t>(Routine::kAlltoallVarying) + 1> kEntries{{
    {},
    {"MPI_Barrier", "MPI_Ibarrier"},
    {"MPI_Bcast", "MPI_Ibcast", true},
    {"MPI_Reduce", "MPI_Ireduce", true},
    {"MPI_Allreduce", "MPI_Iallreduce"},
    {"MPI_Scan", "MPI_Iscan"},
    {"MPI_Exscan", "MPI_Iexscan"},
    {"MPI_Reduce_scatter", "MPI_Ireduce_scatter"},
    {"MPI_Reduce_scatter_block", "MPI_Ireduce_scatter_block"},
    {"MPI_Gather", "MPI_Igather", true},
    {"MPI_Gatherv", "MPI_Igatherv", true},
    {"MPI_Allgather", "MPI_Iallgather"},
    {"MPI_Allgatherv", "MPI_Iallgatherv"},
    {"MPI_Scatter", "MPI_Iscatter", true},
    {"MPI_Scatterv", "MPI_Iscatterv", true},
    {"MPI_Alltoall", "MPI_Ialltoall"},
    {"MPI_Alltoallv", "MPI_Ialltoallv"},
}};

}  // namespace

std::string_view mpi_name(Routine routine, bool asynchronous) {
  const Entry& entry = kEntries[static_cast<std::size_t>(routine)];
  return asynchronous ? entry.asynchronous : entry.blocking;
}

bool has_root(Routine routine) { return kEntries[static_cast<std::size_t>(routine)].has_root; }

}  // namespace parlance::trace
