#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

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

inline constexpr std::array kTargets{&kMpi, &kSockets, &kSequential};

/// A backend that is another with something watching each event.
struct Wrapper {
  std::string_view backend;
  std::string_view option;      ///< names the backend inside
  std::string_view enumerator;  ///< of execute::Wrapper
  std::string_view effect;
};

inline constexpr Wrapper kTrace{"c_trace", "--trace", "kTrace", "writes a line to standard error before each event"};
inline constexpr Wrapper kProfile{"c_profile", "--profile", "kProfile", "logs the time that each type of event took"};
inline constexpr std::array kWrappers{&kTrace, &kProfile};

/// The choices that are made when a program is built.
struct TargetOptions {
  bool synchronous_sends = false;
  std::string reduction_operator = "MPI_SUM";
  std::vector<const Wrapper*> wrappers;  ///< the outermost first
};

}  // namespace parlance::backends::cpp
