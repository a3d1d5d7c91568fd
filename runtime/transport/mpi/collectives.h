#pragma once

#include <map>
#include <string>
#include <vector>

#include "runtime/execute/own_collectives.h"
#include "runtime/transport/mpi/large_types.h"
#include "runtime/transport/mpi/step_link.h"

namespace parlance::transport::mpi {

/// The program's collectives, each as the MPI call of its kind unless `own` takes it.
class Collectives {
 public:
  Collectives(std::string_view reduction_operator, LargeTypes& types, execute::OwnCollectives& own);

  /// Every member of each group must call this.
  void make_communicators(const plan::Needs& needs);

  /// Where `own` sends its messages. No receive of the program's may match them.
  void reserve_for_own(MPI_Comm communicator, int tag) { link_ = {&types_, communicator, tag}; }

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
  execute::OwnCollectives& own_;
  StepLink link_;
  std::vector<MPI_Comm> communicators_;
  std::vector<MPI_Datatype> block_types_;  ///< the arguments of MPI_Alltoallw
  std::map<std::string, Int> multicast_functions_;
};

}  // namespace parlance::transport::mpi
