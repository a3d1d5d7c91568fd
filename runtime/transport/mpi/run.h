#pragma once

#include <string_view>

#include "runtime/execute/program.h"

namespace parlance::transport::mpi {

struct Settings {
  bool synchronous_sends = false;  ///< MPI_Ssend and MPI_Issend
  std::string_view reduction_operator = "MPI_SUM";
};

/// Runs a program as one rank of MPI_COMM_WORLD.
int run(const execute::Program& program, const Settings& settings, int argc, char** argv);

}  // namespace parlance::transport::mpi
