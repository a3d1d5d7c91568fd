#pragma once

#include <string>
#include <string_view>

namespace parlance::backends::cpp {

/// What an emitted program runs on. The statements are emitted alike for all.
struct Target {
  std::string_view backend;    ///< its name for `ncptl`
  std::string_view transport;  ///< its folder under runtime/transport, and its namespace
  bool uses_mpi = false;
  bool uses_boost = false;  ///< to compile its transport, not a program
  bool communicates = true;
};

inline constexpr Target kMpi{.backend = "c_mpi", .transport = "mpi", .uses_mpi = true};
inline constexpr Target kSockets{.backend = "c_udgram", .transport = "sockets", .uses_boost = true};
inline constexpr Target kSequential{.backend = "c_seq", .transport = "single", .communicates = false};

/// The choices that are made when a program is built.
struct TargetOptions {
  bool synchronous_sends = false;
  std::string reduction_operator = "MPI_SUM";
};

}  // namespace parlance::backends::cpp
