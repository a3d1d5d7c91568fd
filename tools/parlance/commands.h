#pragma once

// Each subcommand is a structure of options and a function that returns the exit status. main.cpp alone sees CLI11.

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "runtime/values/kinds.h"

namespace parlance::cli {

enum Status : std::uint8_t { kSuccess = 0, kFailure = 1, kWrongUsage = 2, kBadVerdict = 3 };

/// A wrong command line that the parser cannot see.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct ProgramOptions {
  std::string program;
  bool lenient = false;
  std::vector<std::string> arguments;  ///< the words after `--`
};

struct CompiledOptions : ProgramOptions {
  std::string backend = "mpi";
  bool synchronous_sends = false;
  std::string reduction_operator = "MPI_SUM";
};

struct RunOptions : CompiledOptions {
  std::optional<Int> tasks;
  std::optional<std::string> launcher;
  std::optional<double> timeout_seconds;
  std::optional<std::string> log_folder;
  bool json = false;
};

struct BuildOptions : CompiledOptions {
  std::optional<std::string> output;
  std::string emit = "executable";
  std::string command_line;
};

struct CheckOptions : ProgramOptions {
  bool json = false;
};

struct ExamplesOptions {
  std::optional<std::string> name;
};

int run(const RunOptions& options);
int build(const BuildOptions& options);
int check(const CheckOptions& options);
int examples(const ExamplesOptions& options);

}  // namespace parlance::cli
