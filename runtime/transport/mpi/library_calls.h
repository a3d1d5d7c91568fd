#pragma once

// Which of MPI's functions a collective comes to, and with what arguments.

#include <map>
#include <string_view>

#include "runtime/transport/mpi/call.h"

namespace parlance::transport::mpi {

struct Communicator {
  MPI_Comm handle = MPI_COMM_WORLD;
  int size = 1;
  int rank = 0;
};

/// Where inputs are copied that overlap their results. Calls with the same input share the place.
class Staging {
 public:
  std::byte* place_for(const std::byte* input, Int bytes);

 private:
  std::map<std::pair<const std::byte*, std::size_t>, std::vector<std::byte>> places_;
};

struct LibraryCalls {
  CompoundCall::Copy copy;
  std::vector<std::unique_ptr<Call>> parts;  ///< one, unless there are more elements than an int counts
  std::string_view function;                 ///< of each part: `Bcast`
};

/// `default_operator` is one of kReductionOperators.
[[nodiscard]] LibraryCalls library_calls_for(const execute::ReadyCollective& ready, Communicator group,
                                             std::string_view default_operator, LargeTypes& types, Staging& staging);

}  // namespace parlance::transport::mpi
