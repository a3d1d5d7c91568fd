#pragma once

#include <map>
#include <string>
#include <vector>

#include "runtime/execute/own_collectives.h"
#include "runtime/transport/mpi/library_calls.h"

namespace parlance::transport::mpi {

/// Gives each of the program's collectives its Call: the MPI function of its kind, unless `own` takes it.
class Collectives {
 public:
  Collectives(std::string_view default_operator, LargeTypes& types, execute::OwnCollectives& own,
              Background& background)
      : default_operator_(default_operator), types_(types), own_(own), background_(background) {}

  /// Every member of each group must call this.
  void make_communicators(const plan::Needs& needs);

  /// Where the blocking collectives of `own` send their messages. No receive of the program's may match them.
  void reserve_for_own(MPI_Comm communicator, int tag) { link_ = {&types_, &background_, communicator, tag}; }

  void prepare(execute::ReadyCollective& ready);

  /// For the log's epilogue: how often each function stands in the plan, as `MPI_Bcast()*2 MPI_Alltoall()*1`.
  [[nodiscard]] log::Entries entries() const;

 private:
  std::string default_operator_;
  LargeTypes& types_;
  execute::OwnCollectives& own_;
  Background& background_;
  StepLink link_;
  Staging staging_;
  std::vector<Communicator> communicators_;  ///< by GroupId
  std::map<std::string, Int> functions_;
  std::map<std::string, Int> multicast_functions_;
};

}  // namespace parlance::transport::mpi
