#pragma once

// What OTF2 calls each event and collective routine.

#include <otf2/otf2.h>

#include <utility>

#include "backends/trace/invocations.h"
#include "backends/trace/text.h"

namespace parlance::trace::otf2 {

struct Function {
  std::string_view name;
  OTF2_RegionRole role = OTF2_REGION_ROLE_FUNCTION;
};

inline std::pair<OTF2_RegionRole, OTF2_CollectiveOp> role_and_operation(Routine routine) {
  switch (routine) {
    case Routine::kNone:
    case Routine::kBarrier: return {OTF2_REGION_ROLE_BARRIER, OTF2_COLLECTIVE_OP_BARRIER};
    case Routine::kBroadcast: return {OTF2_REGION_ROLE_COLL_ONE2ALL, OTF2_COLLECTIVE_OP_BCAST};
    case Routine::kReduce: return {OTF2_REGION_ROLE_COLL_ALL2ONE, OTF2_COLLECTIVE_OP_REDUCE};
    case Routine::kAllreduce: return {OTF2_REGION_ROLE_COLL_ALL2ALL, OTF2_COLLECTIVE_OP_ALLREDUCE};
    case Routine::kScan: return {OTF2_REGION_ROLE_COLL_OTHER, OTF2_COLLECTIVE_OP_SCAN};
    case Routine::kExclusiveScan: return {OTF2_REGION_ROLE_COLL_OTHER, OTF2_COLLECTIVE_OP_EXSCAN};
    case Routine::kReduceScatter: return {OTF2_REGION_ROLE_COLL_ALL2ALL, OTF2_COLLECTIVE_OP_REDUCE_SCATTER};
    case Routine::kReduceScatterBlock: return {OTF2_REGION_ROLE_COLL_ALL2ALL, OTF2_COLLECTIVE_OP_REDUCE_SCATTER_BLOCK};
    case Routine::kGather: return {OTF2_REGION_ROLE_COLL_ALL2ONE, OTF2_COLLECTIVE_OP_GATHER};
    case Routine::kGatherVarying: return {OTF2_REGION_ROLE_COLL_ALL2ONE, OTF2_COLLECTIVE_OP_GATHERV};
    case Routine::kAllgather: return {OTF2_REGION_ROLE_COLL_ALL2ALL, OTF2_COLLECTIVE_OP_ALLGATHER};
    case Routine::kAllgatherVarying: return {OTF2_REGION_ROLE_COLL_ALL2ALL, OTF2_COLLECTIVE_OP_ALLGATHERV};
    case Routine::kScatter: return {OTF2_REGION_ROLE_COLL_ONE2ALL, OTF2_COLLECTIVE_OP_SCATTER};
    case Routine::kScatterVarying: return {OTF2_REGION_ROLE_COLL_ONE2ALL, OTF2_COLLECTIVE_OP_SCATTERV};
    case Routine::kAlltoall: return {OTF2_REGION_ROLE_COLL_ALL2ALL, OTF2_COLLECTIVE_OP_ALLTOALL};
    case Routine::kAlltoallVarying: break;
  }
  return {OTF2_REGION_ROLE_COLL_ALL2ALL, OTF2_COLLECTIVE_OP_ALLTOALLV};
}

inline Function function_of(Routine routine, bool asynchronous = false) {
  return {mpi_name(routine, asynchronous), role_and_operation(routine).first};
}

inline Function function_of(const Event& event) {
  switch (event.kind) {
    case EventKind::kSend: return {event.asynchronous ? "MPI_Isend" : "MPI_Send", OTF2_REGION_ROLE_POINT2POINT};
    case EventKind::kReceive: return {event.asynchronous ? "MPI_Irecv" : "MPI_Recv", OTF2_REGION_ROLE_POINT2POINT};
    case EventKind::kAwait: return {"MPI_Waitall", OTF2_REGION_ROLE_POINT2POINT};
    case EventKind::kMulticast: return function_of(Routine::kBroadcast);
    case EventKind::kReduce: return function_of(Routine::kReduce);
    default: return {plain_name(event.kind)};
  }
}

}  // namespace parlance::trace::otf2
