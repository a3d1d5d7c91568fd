// The options of the commands that interpret a program.

#include <memory>

#include "backends/diagram/options.h"
#include "tools/parlance/platform.h"
#include "tools/parlance/subcommand.h"

namespace parlance::cli {
namespace {

using manual::Paths;

void add_platform(Subcommand& command, PlatformOptions& options, const char* model_help) {
  const char* group = "The machine";
  command.option("-n,--tasks", options.tasks, "N", "How many tasks [as many as the shape holds, or 2]");
  command
      .option("--machine", options.machine, "NAME|FILE",
              "One of `parlance machines`, or a file [bgq's figures on a torus]")
      .suggesting(machine_names)
      .in(group);
  command.option("--topology", options.topology, "SHAPE", "Such as torus:8x8x4, mesh:16x8 or fattree:4,4/1,2")
      .in(group);
  command.choice("--model", options.model, model_names(), model_help).in(group);
  command
      .option("--set", options.settings, "KEY=VALUE", "One of the machine's figures, such as latency=2us; repeatable")
      .in(group);
  command
      .option("--collective", options.collectives, "KIND=ALGORITHM",
              "The algorithm of one kind of collective; repeatable")
      .in(group);
}

void add_interpreting(Subcommand& command, ProgramOptions& options, Int& seed) {
  command.option("--seed", seed, "INT", "For the program's random numbers; 0 draws one").with_default_shown();
  command.footer("Words after -- are the program's own options and the interpreter's; -- --help lists them.");
  command.program_arguments = &options.arguments;
}

void add_simulating(Subcommand& command, SimOptions& options, const char* model_help) {
  command.program(options);
  add_platform(command, options.platform, model_help);
  add_interpreting(command, options, options.seed);
  command.command_line = &options.command_line;
}

void add_watching(Subcommand& command, SimOptions& options) {
  add_simulating(command, options, "How time passes [logical; wormhole if a machine or a shape is named]");
}

}  // namespace

Runner declare_check(Subcommand& command) {
  const auto options = std::make_shared<CheckOptions>();
  command.program(*options);
  command.option("-n,--tasks", options->task_counts, "TEXT", "The task counts to try, such as 2-16,64")
      .with_default_shown();
  command.flag("--json", options->json, "Print one JSON document");
  command.footer("Words after -- are the program's own options, and --seed.");
  command.program_arguments = &options->arguments;
  return [options] { return check_command(*options); };
}

Runner declare_sim(Subcommand& command) {
  const auto options = std::make_shared<SimOptions>();
  add_simulating(command, *options, "How time passes [wormhole]");
  command.flag("--per-task", options->per_task, "Give each task's finishing time");
  command.flag("--explain", options->explain, "Give the busiest links, the cost of contention and the critical path");
  command.option("--heatmap", options->heat_map, "FILE.svg", "Draw the load on the links of a grid");
  const char* group = "Sweeps";
  command
      .option("--sweep", options->sweeps, "NAME=LIST",
              "Run at each of tasks=2,4,8, or of a program option's values, or both")
      .in(group);
  command.choice("--scaling", options->scaling, {"fixed", "grown"}, "Whether the problem grows with the tasks [fixed]")
      .in(group);
  command
      .option("--efficiency", options->efficiency, "FLOAT",
              "With both sweeps, find the sizes that keep this efficiency")
      .in(group);
  command.option("--log-dir", options->log_folder, "TEXT", "Write logs, in this folder").naming(Paths::kFolders);
  command.flag("--json", options->json, "Print one JSON document");
  return [options] { return sim(*options); };
}

Runner declare_draw(Subcommand& command) {
  const auto options = std::make_shared<DrawOptions>();
  add_watching(command, *options);
  command.option("-o,--output", options->output, "TEXT", "FILE.svg, .html, .png, .pdf or .tex")
      .required()
      .naming(Paths::kFiles);
  command.option("--unfold", options->unfold, "N|all", "How many iterations of each loop to draw").with_default_shown();
  command.flag("--critical-path", options->critical_path, "Highlight the chain that decides when the run ends");
  const auto add = [&](const char* name, std::optional<std::string>& value, const char* type, const std::string& help) {
    command.option(name, value, type, help).in("Large runs");
  };
  add("--only-tasks", options->only_tasks, "LIST", "Draw only these tasks, such as 0-3,8");
  add("--lines", options->lines, "LIST", "Draw only the statements on these lines, such as 4-6");
  add("--from", options->from, "TIME", "Start at this tick, or on a machine at a time such as 2.5us");
  add("--to", options->to, "TIME", "End there");
  add("--max-events", options->most_events, "N",
      "Draw a summary if there are more [" + std::to_string(diagram::kDefaultMostEvents) + "]");
  return [options] { return draw(*options); };
}

Runner declare_trace(Subcommand& command) {
  const auto options = std::make_shared<TraceOptions>();
  add_watching(command, *options);
  command.choice("--format", options->format, {"perfetto", "otf2", "paraver", "picl", "goal"}, "The tool's format")
      .required();
  command.option("-o,--output", options->output, "TEXT", "What to write").required().naming(Paths::kFiles);
  return [options] { return trace(*options); };
}

Runner declare_stats(Subcommand& command) {
  const auto options = std::make_shared<StatsOptions>();
  command.program(*options);
  command.option("-o,--output", options->picture, "FILE.svg", "Draw the traffic matrix");
  command.option("-n,--tasks", options->tasks, "TEXT", "How many tasks").with_default_shown();
  add_interpreting(command, *options, options->seed);
  command.flag("--json", options->json, "Print one JSON document");
  return [options] { return stats_command(*options); };
}

}  // namespace parlance::cli
