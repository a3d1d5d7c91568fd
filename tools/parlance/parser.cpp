// The one file that sees CLI11, which takes long to compile.

#include "tools/parlance/parser.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <sstream>

#include "compiler/source/spelling.h"
#include "runtime/log/lines.h"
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

std::string suggestion_for(std::string_view word, const std::vector<std::string_view>& known) {
  const std::optional<std::string_view> meant = source::closest(word, known);
  return meant ? fmt::format("; did you mean {}?", *meant) : "";
}

/// `command` is null if none was named.
std::string complaint_about(const std::string& word, const std::vector<Subcommand>& commands,
                            const Subcommand* command) {
  std::vector<std::string_view> known;
  if (command == nullptr && !word.starts_with('-')) {
    std::ranges::transform(commands, std::back_inserter(known),
                           [](const Subcommand& each) -> std::string_view { return each.name; });
    return "there is no command called " + word + suggestion_for(word, known);
  }
  if (command == nullptr) {
    return word + " was not expected before a command";
  }
  if (!word.starts_with('-')) {
    return fmt::format("{} was not expected after the other arguments of {}", word, command->name);
  }
  for (const Option& option : command->options) {
    std::ranges::copy(log::split(option.names, ","), std::back_inserter(known));
  }
  const std::string name = word.substr(0, word.find('='));
  return fmt::format("{} has no option {}{}{}", command->name, name,
                     command->program_arguments != nullptr ? ", and a program's own options go after --" : "",
                     name.starts_with("--") ? suggestion_for(name, known) : "");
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

  const auto find_chosen = [&]() -> const Subcommand* {
    const auto found =
        std::ranges::find_if(commands, [&](const Subcommand& command) { return app.got_subcommand(command.name); });
    return found != commands.end() ? &*found : nullptr;
  };
  const auto divider = std::ranges::find(words, "--");
  try {
    app.parse(std::vector<std::string>(std::make_reverse_iterator(divider), words.rend() - 1));
  } catch (const CLI::ExtrasError& error) {
    const std::vector<std::string> extras = app.remaining(true);
    throw UsageError(
        extras.empty() ? error.what()
                       : complaint_about(extras.front(), commands, app.remaining().empty() ? find_chosen() : nullptr));
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() != 0) {
      throw UsageError(error.what());
    }
    std::ostringstream text;
    app.exit(error, text);
    support::write_standard_output(text.str());
    return nullptr;
  }

  const Subcommand* const chosen = find_chosen();
  const std::vector<std::string> arguments(divider == words.end() ? divider : divider + 1, words.end());
  if (chosen != nullptr && chosen->program_arguments != nullptr) {
    *chosen->program_arguments = arguments;
  } else if (!arguments.empty()) {
    throw UsageError("a program's own options, after --, are given when it runs");
  }
  if (chosen == nullptr) {
    throw UsageError("name a command, as in: parlance run latency");
  }
  if (chosen->command_line != nullptr) {
    *chosen->command_line = words;
  }
  return chosen;
}

}  // namespace parlance::cli
