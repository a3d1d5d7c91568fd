// The options of the commands that compile a program.

#include <climits>
#include <memory>

#include "runtime/values/mpi_operators.h"
#include "tools/parlance/subcommand.h"

namespace parlance::cli {
namespace {

void add_compiling(Subcommand& command, CompiledOptions& options, const std::string& default_backend) {
  command.choice("--backend", options.backend, {"sockets", "mpi"}, "What moves the bytes [" + default_backend + "]");
  command.flag("--trace", options.trace, "Print each event to standard error before it happens");
  command.flag("--profile", options.profile, "Add up the time that each type of event takes");
  command.flag("--ssend", options.synchronous_sends, "Send with MPI_Ssend and MPI_Issend").in("With MPI");
  const std::vector<std::string> operators(kReductionOperators.begin(), kReductionOperators.end());
  command.choice("--reduce", options.reduction_operator, operators, "The operator of reductions [MPI_SUM]")
      .in("With MPI");
}

void add_sockets(Subcommand& command, SocketOptions& options) {
  const char* group = "With sockets";
  command
      .choice("--transport", options.transport, {"unix", "tcp", "tcp6", "shm"},
              "What carries the messages [unix on one host, else tcp]")
      .in(group);
  command.option("--hosts", options.hosts, "A,B", "Where the tasks run, in consecutive blocks [this host]").in(group);
  command.option("--remote-shell", options.remote_shell, "COMMAND", "What starts tasks on those hosts [ssh]").in(group);
  command.choice("--wait", options.wait, {"spin", "sleep"}, "How a task waits [spin if each has a core, else sleep]")
      .in(group);
  command.option("--keep-alive", options.keep_alive, "SECONDS", "A host that is silent for so long is lost [4]")
      .within(std::pair(2, 86400))
      .in(group);
  command.option("--port", options.port, "N", "Task t listens on port N+t [any free port]")
      .within(std::pair(1, 65535))
      .in(group);
  command.option("--coordinator", options.coordinator, "HOST[:PORT]", "How the other tasks reach task 0").in(group);
}

}  // namespace

void Subcommand::launching(RunOptions& chosen) {
  option("--launcher", chosen.launcher, "TEXT", "The command that starts the tasks, such as 'srun -N 4'");
  add_sockets(*this, chosen.sockets);
  option("--timeout", chosen.timeout_seconds, "FLOAT",
         "Seconds after which each task says where it is, and the run ends")
      .within(std::pair(0.001, 1e9));
}

Runner declare_run(Subcommand& command) {
  const auto options = std::make_shared<RunOptions>();
  command.program(*options);
  command.option("-n,--tasks", options->tasks, "INT", "How many tasks [2, or one for each of --hosts]")
      .within(std::pair(1, INT_MAX))
      .with_bounds_shown();
  add_compiling(command, *options, "sockets, unless something asks for MPI");
  command.launching(*options);
  command.option("--collective", options->collectives, "KIND=ALGORITHM",
                 "The algorithm of one kind of collective; repeatable");
  command.option("--repeat", options->repeats, "N", "Launch it so many times, each with a subfolder of logs")
      .within(std::pair(1, 10'000));
  command.option("--log-dir", options->log_folder, "TEXT", "Where the logs go [a new folder under parlance-logs/]")
      .naming(manual::Paths::kFolders);
  command.flag("--json", options->json, "Print one JSON document");
  command.footer("Words after -- are the program's own options; -- --help lists them.");
  command.program_arguments = &options->arguments;
  return [options] { return run(*options); };
}

Runner declare_build(Subcommand& command) {
  const auto options = std::make_shared<BuildOptions>();
  command.program(*options);
  add_compiling(command, *options, "mpi");
  command.option("-o,--output", options->output, "TEXT", "What to write [named after the program]")
      .naming(manual::Paths::kFiles);
  command
      .choice("--emit", options->emit, {"executable", "source", "bundle"},
              "A bundle is a folder with the code, the runtime and a Makefile")
      .with_default_shown();
  command.command_line = &options->command_line;
  return [options] { return build(*options); };
}

}  // namespace parlance::cli
