#include "backends/cpp/toolchain.h"

#include "runtime/values/error.h"

namespace parlance::backends::cpp {
namespace {

namespace fs = std::filesystem;
using support::find_program;
using support::Words;
using support::words_of_variable;

Words words_of(std::initializer_list<const char*> variables) {
  Words words;
  for (const char* variable : variables) {
    support::append(words, words_of_variable(variable));
  }
  return words;
}

/// mpicxx, mpiicpx and the like, or Cray's CC.
bool is_mpi_wrapper(const Words& compiler) {
  const std::string name = compiler.empty() ? "" : fs::path(compiler[0]).filename().string();
  return name.starts_with("mpi") || name == "CC";
}

/// `mpicc.mpich` gives `mpicxx.mpich` for the stem `mpicxx`, if that is in the same folder.
std::optional<fs::path> sibling(const std::string& program, const std::string& stem) {
  const auto path = find_program(program);
  return path ? find_program(path->parent_path() / (stem + path->extension().string())) : std::nullopt;
}

Words mpi_cpp_compiler() {
  if (Words chosen = words_of_variable("MPICXX"); !chosen.empty()) {
    return chosen;
  }
  if (Words chosen = words_of_variable("CXX"); is_mpi_wrapper(chosen)) {
    return chosen;
  }
  // Job scripts written for coNCePTuaL name only the C compiler.
  for (const char* variable : {"MPICC", "CC"}) {
    if (const Words chosen = words_of_variable(variable); is_mpi_wrapper(chosen)) {
      if (const auto found = sibling(chosen[0], "mpicxx")) {
        return {*found};
      }
    }
  }
  return {find_program("mpicxx") || !find_program(PARLANCE_MPI_COMPILER) ? "mpicxx" : PARLANCE_MPI_COMPILER};
}

void choose_mpi_compilers(Toolchain& toolchain) {
  toolchain.cpp_compiler = mpi_cpp_compiler();
  toolchain.c_compiler = words_of_variable("MPICC");
  if (const Words plain = words_of_variable("CXX"); !plain.empty() && !is_mpi_wrapper(plain)) {
    for (const char* variable : {"OMPI_CXX", "MPICH_CXX", "I_MPI_CXX"}) {
      if (words_of_variable(variable).empty()) {
        toolchain.environment[variable] = support::join_words(plain);
      }
    }
  }
  support::append(toolchain.cpp_flags, words_of({"MPICPPFLAGS", "MPICXXFLAGS"}));
  support::append(toolchain.c_flags, words_of({"MPICPPFLAGS", "MPICFLAGS"}));
  support::append(toolchain.link_flags, words_of({"MPILDFLAGS"}));
  support::append(toolchain.libraries, words_of({"MPILIBS"}));
}

}  // namespace

Toolchain find_toolchain(const Target& target) {
  Toolchain toolchain{.cpp_flags = support::split_words(PARLANCE_RUNTIME_FLAGS, "the runtime's flags"),
                      .c_flags = words_of({"CPPFLAGS", "CFLAGS"}),
                      .link_flags = words_of({"LDFLAGS"}),
                      .libraries = words_of({"LIBS"})};
  support::append(toolchain.cpp_flags, words_of({"CPPFLAGS", "CXXFLAGS"}));
  if (target.uses_mpi) {
    choose_mpi_compilers(toolchain);
  } else {
    toolchain.cpp_compiler = words_of_variable("CXX");
    toolchain.c_compiler = words_of_variable("CC");
    if (toolchain.cpp_compiler.empty()) {
      toolchain.cpp_compiler = {find_program(PARLANCE_CXX_COMPILER) ? PARLANCE_CXX_COMPILER : "c++"};
    }
  }
  if (toolchain.c_compiler.empty()) {
    // This way the C is sure to see the same MPI as the C++.
    toolchain.c_compiler = toolchain.cpp_compiler;
    support::append(toolchain.c_compiler, {"-x", "c"});
  }
  toolchain.may_choose_linker = toolchain.link_flags.empty() && toolchain.libraries.empty() &&
                                toolchain.cpp_compiler.size() == 1 && words_of({"CXXFLAGS", "MPICXXFLAGS"}).empty();
  support::append(toolchain.libraries, support::split_words(PARLANCE_RUNTIME_LIBRARIES, "the runtime's libraries"));

  const auto path = find_program(toolchain.cpp_compiler[0]);
  if (!path) {
    throw Error("cannot find the compiler " + toolchain.cpp_compiler[0] +
                (target.uses_mpi ? "; install MPI (Debian: libopenmpi-dev), load its module, or set MPICXX"
                                 : "; install one for C++20 (Debian: g++), or set CXX"));
  }
  toolchain.compiler_path = *path;
  std::error_code ignored;
  toolchain.is_built_in_mpi = fs::canonical(*path, ignored) == PARLANCE_MPI_COMPILER_FILE;
  return toolchain;
}

std::string find_mpi_launcher(const Toolchain& toolchain) {
  for (const char* stem : {"mpirun", "mpiexec"}) {
    if (const auto found = sibling(toolchain.compiler_path, stem)) {
      return *found;
    }
  }
  for (const char* name : {"mpirun", "mpiexec"}) {
    if (find_program(name)) {
      return name;
    }
  }
  throw Error("cannot find mpirun or mpiexec; install MPI (Debian: openmpi-bin), or name a launcher with --launcher");
}

}  // namespace parlance::backends::cpp
