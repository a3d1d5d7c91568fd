#include <CLI/CLI.hpp>
#include <algorithm>
#include <climits>
#include <sstream>

#include "backends/diagram/options.h"
#include "backends/network/topology/shapes.h"
#include "runtime/values/mpi_operators.h"
#include "runtime/values/version.h"
#include "support/files.h"
#include "support/process.h"
#include "tools/common/main_guard.h"
#include "tools/parlance/commands.h"
#include "tools/parlance/platform.h"
#include "tools/parlance/subcommand.h"

namespace parlance::cli {
namespace {

CLI::App* add_command(CLI::App& app, const char* name, const char* summary, ProgramOptions& options) {
  CLI::App* command = app.add_subcommand(name, summary);
  command->add_option("PROGRAM", options.program, "A file, - for standard input, or an example's name")->required();
  command->add_flag("--lenient", options.lenient, "Make an option of each undeclared variable");
  return command;
}

void add_compiling(CLI::App& command, CompiledOptions& options, const std::string& default_backend) {
  command.add_option("--backend", options.backend, "What moves the bytes [" + default_backend + "]")
      ->check(CLI::IsMember({"sockets", "mpi"}));
  command.add_flag("--trace", options.trace, "Print each event to standard error before it happens");
  command.add_flag("--profile", options.profile, "Add up the time that each type of event takes");
  command.add_flag("--ssend", options.synchronous_sends, "Send with MPI_Ssend and MPI_Issend")->group("With MPI");
  command.add_option("--reduce", options.reduction_operator, "The operator of reductions [MPI_SUM]")
      ->check(CLI::IsMember(std::vector<std::string>(kReductionOperators.begin(), kReductionOperators.end())))
      ->group("With MPI");
}

void add_sockets(CLI::App& command, SocketOptions& options) {
  const auto add = [&](const char* name, std::optional<std::string>& value, const char* type, const char* help) {
    return command.add_option(name, value, help)->type_name(type)->group("With sockets");
  };
  add("--transport", options.transport, "TEXT", "The kind of socket [unix on one host, else tcp]")
      ->check(CLI::IsMember({"unix", "tcp", "tcp6"}));
  add("--hosts", options.hosts, "A,B", "Where the tasks run, in consecutive blocks [this host]");
  add("--remote-shell", options.remote_shell, "COMMAND", "What starts tasks on those hosts [ssh]");
  add("--wait", options.wait, "TEXT", "How a task waits [spin if each has a core, else sleep]")
      ->check(CLI::IsMember({"spin", "sleep"}));
  add("--keep-alive", options.keep_alive, "SECONDS", "A host that is silent for so long is lost [4]")
      ->check(CLI::Range(2, 86400).description(""));
  add("--port", options.port, "N", "Task t listens on port N+t [any free port]")
      ->check(CLI::Range(1, 65535).description(""));
  add("--coordinator", options.coordinator, "HOST[:PORT]", "How the other tasks reach task 0");
}

void add_launching(CLI::App& command, RunOptions& options) {
  command.add_option("--launcher", options.launcher, "The command that starts the tasks, such as 'srun -N 4'");
  add_sockets(command, options.sockets);
  command
      .add_option("--timeout", options.timeout_seconds,
                  "Seconds after which each task says where it is, and the run ends")
      ->check(CLI::Range(0.001, 1e9).description(""));
}

CLI::App* add_run(CLI::App& app, RunOptions& options) {
  CLI::App* command = add_command(app, "run", "Build a program, launch it and print its tables", options);
  command->add_option("-n,--tasks", options.tasks, "How many tasks [2, or one for each of --hosts]")
      ->check(CLI::Range(1, INT_MAX));
  add_compiling(*command, options, "sockets, unless something asks for MPI");
  add_launching(*command, options);
  command->add_option("--collective", options.collectives, "The algorithm of one kind of collective; repeatable")
      ->type_name("KIND=ALGORITHM")
      ->allow_extra_args(false);
  command->add_option("--repeat", options.repeats, "Launch it so many times, each with a subfolder of logs")
      ->type_name("N")
      ->check(CLI::Range(1, 10'000).description(""));
  command->add_option("--log-dir", options.log_folder, "Where the logs go [a new folder under parlance-logs/]");
  command->add_flag("--json", options.json, "Print one JSON document");
  command->footer("Words after -- are the program's own options; -- --help lists them.");
  return command;
}

CLI::App* add_build(CLI::App& app, BuildOptions& options) {
  CLI::App* command =
      add_command(app, "build", "Make an executable, its C++ source, or a bundle for another machine", options);
  add_compiling(*command, options, "mpi");
  command->add_option("-o,--output", options.output, "What to write [named after the program]");
  command->add_option("--emit", options.emit, "A bundle is a folder with the code, the runtime and a Makefile")
      ->check(CLI::IsMember({"executable", "source", "bundle"}))
      ->capture_default_str();
  return command;
}

CLI::App* add_check(CLI::App& app, CheckOptions& options) {
  CLI::App* command = add_command(app, "check", "Find a program's mistakes, hangs and leftovers", options);
  command->add_option("-n,--tasks", options.task_counts, "The task counts to try, such as 2-16,64")
      ->capture_default_str();
  command->add_flag("--json", options.json, "Print one JSON document");
  command->footer("Words after -- are the program's own options, and --seed.");
  return command;
}

void add_platform(CLI::App& command, PlatformOptions& options) {
  const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
    return command.add_option(name, value, help)->type_name(type)->allow_extra_args(false)->group("The machine");
  };
  command.add_option("-n,--tasks", options.tasks, "How many tasks [as many as the shape holds, or 2]")->type_name("N");
  add("--machine", options.machine, "NAME|FILE", "One of `parlance machines`, or a file [bgq's figures on a torus]");
  add("--topology", options.topology, "SHAPE", "Such as torus:8x8x4, mesh:16x8 or fattree:4,4/1,2");
  add("--model", options.model, "TEXT", "How time passes [wormhole]")->check(CLI::IsMember(model_names()));
  add("--set", options.settings, "KEY=VALUE", "One of the machine's figures, such as latency=2us; repeatable");
  add("--collective", options.collectives, "KIND=ALGORITHM", "The algorithm of one kind of collective; repeatable");
}

CLI::App* add_sim(CLI::App& app, SimOptions& options) {
  CLI::App* command = add_command(app, "sim", "Predict a program's time on a simulated machine", options);
  add_platform(*command, options.platform);
  command->add_option("--seed", options.seed, "For the program's random numbers; 0 draws one")->capture_default_str();
  command->add_flag("--per-task", options.per_task, "Give each task's finishing time");
  command->add_flag("--explain", options.explain,
                    "Give the busiest links, the cost of contention and the critical path");
  command->add_option("--heatmap", options.heat_map, "Draw the load on the links of a grid")->type_name("FILE.svg");
  command->add_option("--sweep", options.sweeps, "Run at each of tasks=2,4,8, or of a program option's values, or both")
      ->type_name("NAME=LIST")
      ->allow_extra_args(false)
      ->group("Sweeps");
  command->add_option("--scaling", options.scaling, "Whether the problem grows with the tasks [fixed]")
      ->check(CLI::IsMember({"fixed", "grown"}))
      ->group("Sweeps");
  command->add_option("--efficiency", options.efficiency, "With both sweeps, find the sizes that keep this efficiency")
      ->group("Sweeps");
  command->add_option("--log-dir", options.log_folder, "Write logs, in this folder");
  command->add_flag("--json", options.json, "Print one JSON document");
  command->footer("Words after -- are the program's own options and the interpreter's; -- --help lists them.");
  return command;
}

/// One that simulates a program as `sim` does, but in logical time unless a machine, a shape or a model is named.
CLI::App* add_watching(CLI::App& app, const char* name, const char* summary, SimOptions& options) {
  CLI::App* command = add_command(app, name, summary, options);
  add_platform(*command, options.platform);
  command->get_option("--model")->description("How time passes [logical; wormhole if a machine or a shape is named]");
  command->add_option("--seed", options.seed, "For the program's random numbers; 0 draws one")->capture_default_str();
  command->footer("Words after -- are the program's own options and the interpreter's; -- --help lists them.");
  return command;
}

CLI::App* add_draw(CLI::App& app, DrawOptions& options) {
  CLI::App* command = add_watching(app, "draw", "Draw a program's space-time diagram", options);
  command->add_option("-o,--output", options.output, "FILE.svg, .html, .png, .pdf or .tex")->required();
  command->add_option("--unfold", options.unfold, "How many iterations of each loop to draw")
      ->type_name("N|all")
      ->capture_default_str();
  command->add_flag("--critical-path", options.critical_path, "Highlight the chain that decides when the run ends");
  const auto add = [&](const char* name, std::optional<std::string>& value, const char* type, const std::string& help) {
    command->add_option(name, value, help)->type_name(type)->group("Large runs");
  };
  add("--only-tasks", options.only_tasks, "LIST", "Draw only these tasks, such as 0-3,8");
  add("--lines", options.lines, "LIST", "Draw only the statements on these lines, such as 4-6");
  add("--from", options.from, "TIME", "Start at this tick, or on a machine at a time such as 2.5us");
  add("--to", options.to, "TIME", "End there");
  add("--max-events", options.most_events, "N",
      "Draw a summary if there are more [" + std::to_string(diagram::kDefaultMostEvents) + "]");
  return command;
}

CLI::App* add_trace(CLI::App& app, TraceOptions& options) {
  CLI::App* command = add_watching(app, "trace", "Write a simulated run's trace for another tool", options);
  command->add_option("--format", options.format, "The tool's format")
      ->check(CLI::IsMember({"perfetto", "otf2", "paraver", "picl", "goal"}))
      ->required();
  command->add_option("-o,--output", options.output, "What to write")->required();
  return command;
}

CLI::App* add_topo(CLI::App& app, TopoOptions& options) {
  CLI::App* command = app.add_subcommand("topo", "Give a topology's links, diameter, bisection width and distances");
  command->add_option("SHAPE", options.shape, "Such as torus:8x8x4, mesh:16x8 or fattree:4,4/1,2")->required();
  command->add_flag("--json", options.json, "Print one JSON document");
  command->footer("Shapes:\n" + network::shape_help());
  return command;
}

CLI::App* add_stats(CLI::App& app, StatsOptions& options) {
  CLI::App* command = add_command(app, "stats", "Count a program's traffic, and show who sends to whom", options);
  command->add_option("-o,--output", options.picture, "Draw the traffic matrix")->type_name("FILE.svg");
  command->add_option("-n,--tasks", options.tasks, "How many tasks")->capture_default_str();
  command->add_option("--seed", options.seed, "For the program's random numbers; 0 draws one")->capture_default_str();
  command->add_flag("--json", options.json, "Print one JSON document");
  command->footer("Words after -- are the program's own options and the interpreter's; -- --help lists them.");
  return command;
}

class DeclaredCommand final : public Subcommand {
 public:
  explicit DeclaredCommand(CLI::App& command) : command_(command) {}

  void positional(const char* name, std::string& value, const char* help) override {
    command_.add_option(name, value, help)->required();
  }
  void positional(const char* name, std::vector<std::string>& values, const char* help) override {
    command_.add_option(name, values, help)->required();
  }
  void flag(const char* names, bool& value, const char* help) override { command_.add_flag(names, value, help); }
  void option(const char* names, std::optional<std::string>& value, const char* type, const char* help) override {
    command_.add_option(names, value, help)->type_name(type);
  }
  void option(const char* names, std::optional<Int>& value, const char* type, const char* help) override {
    command_.add_option(names, value, help)->type_name(type);
  }
  void option(const char* names, std::optional<double>& value, const char* type, const char* help) override {
    command_.add_option(names, value, help)->type_name(type);
  }
  void option(const char* names, std::vector<std::string>& values, const char* type, const char* help) override {
    command_.add_option(names, values, help)->type_name(type)->allow_extra_args(false);
  }
  void choice(const char* names, std::optional<std::string>& value, const std::vector<std::string>& choices,
              const char* help) override {
    command_.add_option(names, value, help)->check(CLI::IsMember(choices));
  }
  void launching(RunOptions& options) override { add_launching(command_, options); }
  void footer(const std::string& text) override { command_.footer(text); }

 private:
  CLI::App& command_;
};

struct Declaration {
  const char* name;
  const char* summary;
  Runner (*declare)(Subcommand& command);
};

constexpr Declaration kDeclarations[] = {
    {"show", "Print the tables of a log, a merged log or a run's folder", declare_show},
    {"report", "Make one self-contained page of plots from logs", declare_report},
    {"compare", "Give the ratios of two runs, their uncertainty, and how the systems differ", declare_compare},
    {"reproduce", "Run a test again from its log alone, then compare", declare_reproduce},
    {"calibrate", "Measure this machine and write a machine file for sim", declare_calibrate},
    {"fmt", "Give programs the canonical layout, keeping their words and comments", declare_fmt},
    {"studio", "Draw and edit programs in a browser, and see at once what they do", declare_studio},
    {"lsp", "Serve an editor: diagnostics, completion, hover, definitions and formatting", declare_lsp},
};

int dispatch(const support::Words& words) {
  CLI::App app("Parlance: network tests written as pseudocode for all tasks at once.", "parlance");
  app.set_version_flag("-V,--version", std::string("Parlance ") + kVersion);
  app.require_subcommand(0, 1);

  RunOptions run_options;
  const CLI::App* run_command = add_run(app, run_options);
  BuildOptions build_options{.command_line = words};
  const CLI::App* build_command = add_build(app, build_options);
  CheckOptions check_options;
  const CLI::App* checking = add_check(app, check_options);
  SimOptions sim_options{.command_line = words};
  const CLI::App* sim_command = add_sim(app, sim_options);
  DrawOptions draw_options;
  const CLI::App* draw_command = add_draw(app, draw_options);
  TraceOptions trace_options;
  const CLI::App* trace_command = add_trace(app, trace_options);
  TopoOptions topo_options;
  const CLI::App* topo_command = add_topo(app, topo_options);
  MachinesOptions machines_options;
  CLI::App* machines_command = app.add_subcommand("machines", "List the preset machines, or print one as a file");
  machines_command->add_option("NAME", machines_options.name, "The machine to print");
  StatsOptions stats_options;
  const CLI::App* counting = add_stats(app, stats_options);
  ExamplesOptions examples_options;
  CLI::App* examples_command = app.add_subcommand("examples", "List the examples, or print one");
  examples_command->add_option("NAME", examples_options.name, "The example to print");
  std::vector<std::pair<const CLI::App*, Runner>> declared;
  for (const Declaration& declaration : kDeclarations) {
    CLI::App* command = app.add_subcommand(declaration.name, declaration.summary);
    DeclaredCommand options(*command);
    declared.emplace_back(command, declaration.declare(options));
  }

  const auto divider = std::ranges::find(words, "--");
  const support::Words arguments(divider == words.end() ? divider : divider + 1, words.end());
  try {
    app.parse(support::Words(std::make_reverse_iterator(divider), words.rend() - 1));
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() != 0) {
      throw UsageError(error.what());
    }
    std::ostringstream text;
    app.exit(error, text);
    support::write_standard_output(text.str());
    return kSuccess;
  }

  run_options.arguments = check_options.arguments = sim_options.arguments = stats_options.arguments = arguments;
  draw_options.arguments = trace_options.arguments = arguments;
  draw_options.command_line = trace_options.command_line = words;
  if (run_command->parsed()) {
    return run(run_options);
  }
  if (checking->parsed()) {
    return check_command(check_options);
  }
  if (sim_command->parsed()) {
    return sim(sim_options);
  }
  if (draw_command->parsed()) {
    return draw(draw_options);
  }
  if (trace_command->parsed()) {
    return trace(trace_options);
  }
  if (counting->parsed()) {
    return stats_command(stats_options);
  }
  if (!arguments.empty()) {
    throw UsageError("a program's own options, after --, are given when it runs");
  }
  if (build_command->parsed()) {
    return build(build_options);
  }
  if (topo_command->parsed()) {
    return topo(topo_options);
  }
  if (machines_command->parsed()) {
    return machines(machines_options);
  }
  if (examples_command->parsed()) {
    return examples(examples_options);
  }
  for (const auto& [command, runner] : declared) {
    if (command->parsed()) {
      return runner();
    }
  }
  throw UsageError("name a command, as in: parlance run latency");
}

}  // namespace
}  // namespace parlance::cli

int main(int argc, char** argv) {
  using namespace parlance;
  return tools::guard_main("parlance", [&]() -> int {
    try {
      return cli::dispatch({argv, argv + argc});
    } catch (const cli::UsageError& error) {
      tools::print_error("parlance", std::string(error.what()) + "\nSee parlance --help.");
      return cli::kWrongUsage;
    }
  });
}
