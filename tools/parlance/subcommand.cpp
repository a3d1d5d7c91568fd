#include "tools/parlance/subcommand.h"

namespace parlance::cli {
namespace {

struct Declaration {
  const char* name;
  const char* summary;
  Runner (*declare)(Subcommand& command);
};

constexpr Declaration kDeclarations[] = {
    {"run", "Build a program, launch it and print its tables", declare_run},
    {"build", "Make an executable, its C++ source, or a bundle for another machine", declare_build},
    {"check", "Find a program's mistakes, hangs and leftovers", declare_check},
    {"sim", "Predict a program's time on a simulated machine", declare_sim},
    {"draw", "Draw a program's space-time diagram", declare_draw},
    {"trace", "Write a simulated run's trace for another tool", declare_trace},
    {"topo", "Give a topology's links, diameter, bisection width and distances", declare_topo},
    {"machines", "List the preset machines, or print one as a file", declare_machines},
    {"stats", "Count a program's traffic, and show who sends to whom", declare_stats},
    {"examples", "List the examples, or print one", declare_examples},
    {"show", "Print the tables of a log, a merged log or a run's folder", declare_show},
    {"report", "Make one self-contained page of plots from logs", declare_report},
    {"compare", "Give the ratios of two runs, their uncertainty, and how the systems differ", declare_compare},
    {"reproduce", "Run a test again from its log alone, then compare", declare_reproduce},
    {"calibrate", "Measure this machine and write a machine file for sim", declare_calibrate},
    {"fmt", "Give programs the canonical layout, keeping their words and comments", declare_fmt},
    {"studio", "Draw and edit programs in a browser, and see at once what they do", declare_studio},
    {"lsp", "Serve an editor: diagnostics, completion, hover, definitions and formatting", declare_lsp},
};

}  // namespace

Option& Subcommand::add(const char* names, Option::Variable variable, const char* type, const std::string& help) {
  return options.emplace_back(
      Option{.names = names, .variable = variable, .type = type, .help = help, .paths = manual::paths_named_by(type)});
}

void Subcommand::program(ProgramOptions& chosen) {
  positional("PROGRAM", chosen.program, "A file, - for standard input, or an example's name").suggesting(example_names);
  flag("--lenient", chosen.lenient, "Make an option of each undeclared variable");
}

std::vector<Subcommand> all_subcommands() {
  std::vector<Subcommand> commands;
  for (const Declaration& declaration : kDeclarations) {
    Subcommand& command = commands.emplace_back(Subcommand{.name = declaration.name, .summary = declaration.summary});
    command.run = declaration.declare(command);
  }
  return commands;
}

}  // namespace parlance::cli
