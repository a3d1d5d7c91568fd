#pragma once

// Each subcommand is a structure of options and a function that returns the exit status.

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "runtime/values/error.h"

namespace parlance::cli {

enum Status : std::uint8_t { kSuccess = 0, kFailure = 1, kWrongUsage = 2, kBadVerdict = 3 };

/// A wrong command line that the parser cannot see.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// For reading the value of an option: what `read` throws is a wrong command line.
template <typename Read>
auto as_usage_error(Read read) {
  try {
    return read();
  } catch (const Error& error) {
    throw UsageError(error.what());
  }
}

struct ProgramOptions {
  std::string program;
  bool lenient = false;
  std::vector<std::string> arguments;  ///< the words after `--`
};

struct CompiledOptions : ProgramOptions {
  std::optional<std::string> backend;
  bool synchronous_sends = false;
  std::optional<std::string> reduction_operator;
  bool trace = false;
  bool profile = false;
};

/// As they were typed, since only the tasks read them.
struct SocketOptions {
  std::optional<std::string> transport;
  std::optional<std::string> hosts;
  std::optional<std::string> remote_shell;
  std::optional<std::string> wait;
  std::optional<std::string> keep_alive;
  std::optional<std::string> port;
  std::optional<std::string> coordinator;
};

struct RunOptions : CompiledOptions {
  std::optional<Int> tasks;
  std::optional<std::string> launcher;
  SocketOptions sockets;
  std::vector<std::string> collectives;
  std::optional<double> timeout_seconds;
  std::optional<Int> repeats;
  std::optional<std::string> log_folder;
  bool json = false;
};

struct BuildOptions : CompiledOptions {
  std::optional<std::string> output;
  std::string emit = "executable";
  std::vector<std::string> command_line;
};

/// What a command that simulates is told of the tasks, the machine and the model.
struct PlatformOptions {
  std::optional<std::string> tasks;
  std::optional<std::string> machine;
  std::optional<std::string> topology;
  std::optional<std::string> model;
  std::vector<std::string> settings;
  std::vector<std::string> collectives;
};

struct SimOptions : ProgramOptions {
  PlatformOptions platform;
  Int seed = 1;
  bool per_task = false;
  bool explain = false;
  std::optional<std::string> heat_map;
  std::vector<std::string> sweeps;
  std::optional<std::string> scaling;
  std::optional<double> efficiency;
  std::optional<std::string> log_folder;
  bool json = false;
  std::vector<std::string> command_line;
};

struct TopoOptions {
  std::string shape;
  bool json = false;
};

struct MachinesOptions {
  std::optional<std::string> name;
};

struct DrawOptions : SimOptions {
  std::string output;
  std::string unfold = "1";
  bool critical_path = false;
  std::optional<std::string> only_tasks;
  std::optional<std::string> lines;
  std::optional<std::string> from;
  std::optional<std::string> to;
  std::optional<std::string> most_events;
};

struct TraceOptions : SimOptions {
  std::string format;
  std::string output;
};

struct StatsOptions : ProgramOptions {
  std::optional<std::string> picture;
  std::string tasks = "2";
  Int seed = 1;
  bool json = false;
};

struct CheckOptions : ProgramOptions {
  std::string task_counts = "2-8";
  bool json = false;
};

struct ExamplesOptions {
  std::optional<std::string> name;
};

int run(const RunOptions& options);
int build(const BuildOptions& options);
int check_command(const CheckOptions& options);
int sim(const SimOptions& options);
int topo(const TopoOptions& options);
int machines(const MachinesOptions& options);
int draw(const DrawOptions& options);
int trace(const TraceOptions& options);
int stats_command(const StatsOptions& options);
int examples(const ExamplesOptions& options);

}  // namespace parlance::cli
