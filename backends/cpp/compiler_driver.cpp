#include "backends/cpp/compiler_driver.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "backends/cpp/cpp_text.h"
#include "runtime/values/error.h"
#include "runtime/values/text.h"
#include "support/installation.h"

namespace parlance::backends::cpp {
namespace {

namespace fs = std::filesystem;
using support::Words;

/// Emitted code only plans, off the clock. Optimizing it pays in long loops, and costs too much in long programs.
const char* optimization_for(const Emitted& emitted) {
  constexpr std::size_t kLargestOptimizedBytes = 100'000;
  return emitted.cpp.find("constexpr char kSource") < kLargestOptimizedBytes ? "-O1" : "-O0";
}

Words joined(std::initializer_list<Words> parts) {
  Words words;
  for (const Words& part : parts) {
    support::append(words, part);
  }
  return words;
}

std::string library(std::string_view name) { return support::library_folder() / fmt::format("libparlance_{}.a", name); }

}  // namespace

std::vector<fs::path> runtime_sources(const std::string& folder) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(support::shared_folder() / "runtime" / folder)) {
    if (entry.path().extension() == ".cpp") {
      files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  return files;
}

CompilerDriver::CompilerDriver(const Target& target, bool quiet)
    : target_(target), quiet_(quiet), toolchain_(find_toolchain(target)) {}

void CompilerDriver::execute(Words words, const char* what) const {
  if (!quiet_) {
    fmt::print(stderr, "{}\n", support::join_words(words));
  }
  // Standard output is for results alone.
  const support::Exit exit = support::run_whole(
      {.words = std::move(words), .environment = toolchain_.environment, .on_output = [](std::string_view text) {
         values::write_whole(STDERR_FILENO, text);
       }});
  if (exit.status != 0) {
    throw Error(fmt::format("{} failed with status {}", what, exit.status));
  }
}

std::string CompilerDriver::capture(Words words) const {
  std::string output;
  const std::string name = words[0];
  if (support::run_whole({.words = std::move(words),
                          .environment = toolchain_.environment,
                          .on_output = [&](std::string_view text) { output += text; }})
          .status != 0) {
    throw Error(name + " cannot read mpi.h; set MPICXX to your MPI's C++ compiler");
  }
  return output;
}

Words CompilerDriver::cpp_command(const char* optimization) const {
  return joined({toolchain_.cpp_compiler,
                 {"-std=c++20", optimization, "-ffp-contract=off", "-I" + support::shared_folder().string()},
                 toolchain_.cpp_flags});
}

// MPIs differ in their binary interface, so the few files that call MPI are compiled for each, once.
Words CompilerDriver::transport_for_other_mpi() {
  const std::string header = support::shared_folder() / "runtime/transport/mpi/library.h";
  const std::string key = support::join_words(cpp_command("-O2")) + support::fingerprint(toolchain_.compiler_path) +
                          support::fingerprint(library("mpi")) + support::fingerprint(library("execute")) +
                          capture(joined({cpp_command("-O2"), {"-w", "-E", "-x", "c++", header}}));
  const std::vector<fs::path> sources = runtime_sources("transport/mpi");
  const auto object = [](const fs::path& folder, const fs::path& source) {
    return (folder / source.filename().replace_extension(".o")).string();
  };
  const fs::path entry = (cache_ ? *cache_ : cache_.emplace()).entry(key, [&](const fs::path& folder) {
    for (const fs::path& source : sources) {
      execute(joined({cpp_command("-O2"), {"-c", source, "-o", object(folder, source)}}),
              "compiling the MPI transport");
    }
  });
  Words objects;
  for (const fs::path& source : sources) {
    objects.push_back(object(entry, source));
  }
  return objects;
}

Words CompilerDriver::runtime_files() {
  Words files =
      target_.uses_mpi && !toolchain_.is_built_in_mpi ? transport_for_other_mpi() : Words{library(target_.transport)};
  for (const char* name : {"execute", "collectives", "log", "plan", "values"}) {
    files.push_back(library(name));
  }
  return files;
}

Words CompilerDriver::compile(const Emitted& emitted, const fs::path& folder) {
  const Words for_cpp = cpp_command(optimization_for(emitted));
  const Words for_c =
      joined({toolchain_.c_compiler, {"-O2", "-I" + support::shared_folder().string()}, toolchain_.c_flags});
  const std::string account =
      (emitted.c ? support::join_words(joined({for_c, {"-c", "embedded.c"}})) + "; " : "") +
      support::join_words(joined({for_cpp, {"program.cpp"}, toolchain_.link_flags, toolchain_.libraries}));

  Words objects;
  if (emitted.c) {
    support::write_file(folder / "embedded.c", *emitted.c);
    objects.push_back(folder / "embedded.o");
    // The user's own headers are looked for where the user is.
    execute(joined({for_c, {"-iquote", ".", "-c", folder / "embedded.c", "-o", objects.back()}}),
            "compiling the embedded C");
  }
  support::write_file(folder / "program.cpp",
                      fmt::format("#define {} {}\n{}", kBuildCommandMacro, string_literal(account), emitted.cpp));
  objects.push_back(folder / "program.o");
  execute(joined({for_cpp, {"-pipe", "-c", folder / "program.cpp", "-o", objects.back()}}), "compiling");
  return objects;
}

// It takes under half the time of the usual linker. Whatever goes wrong with it is left for that one to get right or
// say.
bool CompilerDriver::try_with_gold(Words link) const {
  if (!support::find_program("ld.gold")) {
    return false;
  }
  link.emplace_back("-fuse-ld=gold");
  bool has_spoken = false;
  const auto note = [&](std::string_view text) { has_spoken = has_spoken || !text.empty(); };
  const support::Exit exit =
      support::run_whole({.words = link, .environment = toolchain_.environment, .on_output = note, .on_errors = note});
  const bool is_linked = exit.status == 0 && !has_spoken;
  if (is_linked && !quiet_) {
    fmt::print(stderr, "{}\n", support::join_words(link));
  }
  return is_linked;
}

void CompilerDriver::make_executable(const Emitted& emitted, const fs::path& output) {
  const support::TemporaryFolder folder;
  const Words objects = compile(emitted, folder.path());
  // Flags such as -fopenmp are needed for linking too.
  const Words link = joined({toolchain_.cpp_compiler,
                             toolchain_.cpp_flags,
                             emitted.c ? toolchain_.c_flags : Words(),
                             objects,
                             runtime_files(),
                             toolchain_.link_flags,
                             toolchain_.libraries,
                             {"-o", folder.path() / "program"}});
  if (emitted.c || !toolchain_.may_choose_linker || !try_with_gold(link)) {
    execute(link, "linking");
  }
  support::copy_file(folder.path() / "program", output, support::FileKind::kExecutable);
}

void CompilerDriver::make_object(const Emitted& emitted, const fs::path& output) {
  const support::TemporaryFolder folder;
  Words objects = compile(emitted, folder.path());
  if (objects.size() > 1) {
    const std::string whole = folder.path() / "whole.o";
    execute(joined({{"ld", "-r"}, objects, {"-o", whole}}), "joining the objects");
    objects = {whole};
  }
  support::copy_file(objects[0], output, support::FileKind::kData);
}

std::string CompilerDriver::cache_key(const Emitted& emitted) {
  std::string key = support::join_words(joined({cpp_command(""), toolchain_.link_flags, toolchain_.libraries})) + "\n" +
                    support::fingerprint(toolchain_.compiler_path);
  for (const auto& entry : toolchain_.environment) {
    key += entry.second + "\n";
  }
  for (const char* variable : {"OMPI_CXX", "MPICH_CXX", "I_MPI_CXX"}) {
    key += support::join_words(support::words_of_variable(variable)) + "\n";
  }
  for (const std::string& file : runtime_files()) {
    key += support::fingerprint(file);
  }
  return key + emitted.cpp;
}

}  // namespace parlance::backends::cpp
