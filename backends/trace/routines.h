#pragma once

// The collective calls of MPI, which every format names its collectives after.

#include <cstdint>
#include <string_view>

#include "runtime/values/kinds.h"

namespace parlance::trace {

/// Traces store these numbers, so add at the end.
enum class Routine : std::uint8_t {
  kNone,
  kBarrier,
  kBroadcast,
  kReduce,
  kAllreduce,
  kScan,
  kExclusiveScan,
  kReduceScatter,
  kReduceScatterBlock,
  kGather,
  kGatherVarying,
  kAllgather,
  kAllgatherVarying,
  kScatter,
  kScatterVarying,
  kAlltoall,
  kAlltoallVarying,
};

/// `MPI_Gatherv`, `MPI_Igatherv`
[[nodiscard]] std::string_view mpi_name(Routine routine, bool asynchronous);

[[nodiscard]] bool has_root(Routine routine);

/// One member's call.
struct Invocation {
  Routine routine = Routine::kNone;
  std::int32_t group = 0;
  std::int32_t root = 0;  ///< a processor
  Int sent = 0;           ///< these two are the bytes of its buffers
  Int received = 0;
};

}  // namespace parlance::trace
