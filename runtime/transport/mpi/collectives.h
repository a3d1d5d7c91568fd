#pragma once

#include <map>
#include <string>
#include <vector>

#include "runtime/execute/code.h"
#include "runtime/transport/mpi/large_types.h"

namespace parlance::transport::mpi {

/// The program's collectives, each as the MPI call of its kind.
class Collectives {
 public:
  Collectives(std::string_view reduction_operator, LargeTypes& types);

  /// Every member of each group must call this.
  void make_communicators(const std::vector<plan::TaskSet>& groups);
  void prepare(execute::ReadyCollective& ready);
  void perform(const execute::ReadyCollective& ready);

  /// `MPI_Bcast()*2 MPI_Alltoall()*1`: how often each stands in the plan.
  [[nodiscard]] std::string multicast_functions() const;

 private:
  void exchange(const plan::Exchange& exchange, const execute::ReadyCollective& ready, MPI_Comm group);
  void combine(const plan::Combine& combine, const execute::ReadyCollective& ready, MPI_Comm group);
  void prepare_exchange(const plan::Exchange& exchange, execute::ReadyCollective& ready);

  MPI_Op operator_;
  LargeTypes& types_;
  std::vector<MPI_Comm> communicators_;
  std::vector<MPI_Datatype> block_types_;  ///< the arguments of MPI_Alltoallw
  std::map<std::string, Int> multicast_functions_;
};

}  // namespace parlance::transport::mpi
