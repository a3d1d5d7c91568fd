// The one file that sees CLI11, which takes long to compile.

#include "tools/parlance/parser.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <sstream>

#include "runtime/values/version.h"
#include "support/files.h"

namespace parlance::cli {
namespace {

CLI::Option* bind(CLI::App& app, const Option& option, bool* variable) {
  return app.add_flag(option.names, *variable, option.help);
}

template <typename Value>
CLI::Option* bind(CLI::App& app, const Option& option, Value* variable) {
  CLI::Option* bound = app.add_option(option.names, *variable, option.help)->type_name(option.type);
  // Otherwise an option that repeats would swallow the positional after it.
  return option.is_positional() ? bound : bound->allow_extra_args(false);
}

template <typename Number>
void check_bounds(const Option& option, CLI::Option& bound) {
  if (const auto* bounds = std::get_if<std::pair<Number, Number>>(&option.bounds)) {
    const CLI::Range range(bounds->first, bounds->second);
    bound.check(range.description(option.shows_bounds ? range.get_description() : ""));
  }
}

void add_option(CLI::App& app, const Option& option) {
  CLI::Option* bound = std::visit([&](auto* variable) { return cli::bind(app, option, variable); }, option.variable);
  bound->required(option.is_required);
  check_bounds<int>(option, *bound);
  check_bounds<double>(option, *bound);
  if (!option.choices.empty()) {
    bound->check(CLI::IsMember(option.choices));
  }
  if (option.shows_default) {
    bound->capture_default_str();
  }
  if (!option.group.empty()) {
    bound->group(option.group);
  }
}

}  // namespace

const Subcommand* parse(const std::vector<Subcommand>& commands, const std::vector<std::string>& words) {
  CLI::App app(std::string("Parlance: ") + kPurpose + ".", "parlance");
  app.set_version_flag("-V,--version", std::string("Parlance ") + kVersion);
  app.require_subcommand(0, 1);
  for (const Subcommand& command : commands) {
    CLI::App* added = app.add_subcommand(command.name, command.summary)->footer(command.notes);
    for (const Option& option : command.options) {
      add_option(*added, option);
    }
  }

  const auto divider = std::ranges::find(words, "--");
  try {
    app.parse(std::vector<std::string>(std::make_reverse_iterator(divider), words.rend() - 1));
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() != 0) {
      throw UsageError(error.what());
    }
    std::ostringstream text;
    app.exit(error, text);
    support::write_standard_output(text.str());
    return nullptr;
  }

  const auto chosen =
      std::ranges::find_if(commands, [&](const Subcommand& command) { return app.got_subcommand(command.name); });
  const std::vector<std::string> arguments(divider == words.end() ? divider : divider + 1, words.end());
  if (chosen != commands.end() && chosen->program_arguments != nullptr) {
    *chosen->program_arguments = arguments;
  } else if (!arguments.empty()) {
    throw UsageError("a program's own options, after --, are given when it runs");
  }
  if (chosen == commands.end()) {
    throw UsageError("name a command, as in: parlance run latency");
  }
  if (chosen->command_line != nullptr) {
    *chosen->command_line = words;
  }
  return &*chosen;
}

}  // namespace parlance::cli
