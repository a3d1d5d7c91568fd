#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "backends/cpp/target.h"
#include "support/process.h"

namespace parlance::backends::cpp {

/// The user's compilers and flags, from the environment. The flags add to ours.
struct Toolchain {
  support::Words cpp_compiler;
  support::Words c_compiler;
  support::Words cpp_flags;
  support::Words c_flags;
  support::Words link_flags;
  support::Words libraries;
  std::map<std::string, std::string> environment;  ///< tells an MPI wrapper which compiler to wrap
  std::filesystem::path compiler_path;

  /// Whether the MPI transport that was built with Parlance can be linked as it is.
  bool is_built_in_mpi = false;

  /// The user has given no flags that reach the linker.
  bool may_choose_linker = false;
};

/// Throws Error, saying what to install or set, if the compiler is not there.
[[nodiscard]] Toolchain find_toolchain(const Target& target);

/// The launcher that belongs to the same MPI as the compiler.
[[nodiscard]] std::string find_mpi_launcher(const Toolchain& toolchain);

}  // namespace parlance::backends::cpp
