#include "tools/parlance/manual.h"

#include "tools/parlance/parser.h"

namespace parlance::cli {
namespace {

constexpr const char* kIntroduction =
    R"(A program says what all tasks do. Parlance runs it on MPI or sockets, predicts it on a simulated machine, or draws it.
Results go to standard output, and diagnostics to standard error. To begin with:
  parlance run latency  Measure the latency between two tasks on this host
  parlance examples latency  Print that program
  parlance draw latency -o latency.svg  Draw it
)";

constexpr const char* kStatuses = R"(
  0  Success
  1  An error in the program, its input or its run
  2  A wrong command line
  3  It ran, and the verdict is bad: a failed expectation, a regression, reliance on buffering, or fmt --check
)";

manual::Option help_option() { return {.names = {"-h", "--help"}, .help = "Print a summary of the options"}; }

std::string placeholder(const Option& option) {
  if (option.is_positional()) {
    return option.names;
  }
  if (option.type != "TEXT") {
    return option.type;
  }
  if (option.paths != manual::Paths::kNone) {
    return option.paths == manual::Paths::kFiles ? "PATH" : "DIR";
  }
  return option.choices.empty() ? "TEXT" : "NAME";
}

std::string default_of(const Option& option) {
  const auto* number = std::get_if<Int*>(&option.variable);
  return number != nullptr ? std::to_string(**number) : *std::get<std::string*>(option.variable);
}

manual::Option describe(const Option& option) {
  manual::Option described{.value = placeholder(option),
                           .help = option.help + (option.shows_default ? " [" + default_of(option) + "]" : ""),
                           .group = option.group,
                           .words = option.suggestions != nullptr ? option.suggestions() : option.choices,
                           .paths = option.paths,
                           .takes_only_words = !option.choices.empty(),
                           .repeats = std::holds_alternative<Option::Words*>(option.variable)};
  if (const std::size_t comma = option.names.find(','); comma != std::string::npos) {
    described.names = {option.names.substr(0, comma), option.names.substr(comma + 1)};
  } else if (!option.is_positional()) {
    described.names = {option.names};
  }
  return described;
}

manual::Command describe(const Subcommand& command) {
  manual::Command described{.name = command.name, .summary = command.summary, .notes = command.notes};
  for (const Option& option : command.options) {
    const manual::Option& added = described.options.emplace_back(describe(option));
    if (option.is_positional()) {
      described.usage += option.is_required ? added.value + (added.repeats ? "... " : " ") : "[" + added.value + "] ";
    } else if (option.is_required) {
      described.usage += added.names.front() + " " + added.value + " ";
    }
  }
  described.options.push_back(help_option());
  described.usage += command.program_arguments != nullptr ? "[OPTIONS] [-- PROGRAM'S OPTIONS]" : "[OPTIONS]";
  return described;
}

}  // namespace

manual::Command describe(const std::vector<Subcommand>& commands) {
  manual::Command described{.name = "parlance",
                            .summary = kPurpose,
                            .usage = "COMMAND [OPTIONS]",
                            .options = {help_option(), {.names = {"-V", "--version"}, .help = "Print the version"}},
                            .notes = kIntroduction,
                            .statuses = kStatuses};
  for (const Subcommand& command : commands) {
    described.subcommands.push_back(describe(command));
  }
  return described;
}

}  // namespace parlance::cli
