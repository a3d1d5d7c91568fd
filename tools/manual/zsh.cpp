#include <fmt/format.h>

#include "tools/manual/formats.h"

namespace parlance::manual {
namespace {

/// For a field of a specification in single quotes.
std::string escaped(std::string_view text) {
  std::string field;
  for (const char c : text) {
    field += std::string_view("[]:\\").find(c) != std::string_view::npos ? "\\" : "";
    field += c == '\'' ? "'\\''" : std::string(1, c);
  }
  return field;
}

std::string value_of(const Option& option) {
  const char* paths = option.paths == Paths::kFiles ? "_files" : option.paths == Paths::kFolders ? "_files -/" : " ";
  const std::string words = fmt::format("({})", fmt::join(option.words, " "));
  const std::string action = option.words.empty() ? paths
                             : option.paths == Paths::kNone
                                 ? words
                                 : fmt::format(R"( _alternative "names\:name\:{}" "files\:file\:{}")", words, paths);
  return fmt::format(":{}:{}", escaped(option.value), action);
}

std::string specifications(const Command& command) {
  std::string text;
  for (const Option& option : command.options) {
    if (option.is_positional()) {
      text += fmt::format(" \\\n    '{}{}'", option.repeats ? "*" : "", value_of(option));
    }
    for (const std::string& name : option.names) {
      const bool is_flag = option.value.empty();
      const char* joint = name.starts_with("--") ? "=" : "+";
      text +=
          fmt::format(" \\\n    '{}{}{}{}{}'", option.repeats ? "*" : fmt::format("({})", fmt::join(option.names, " ")),
                      name, is_flag ? "" : joint, option.help.empty() ? "" : "[" + escaped(option.help) + "]",
                      is_flag ? "" : value_of(option));
    }
  }
  return text;
}

}  // namespace

std::string zsh_completion(const Command& command) {
  std::string text = fmt::format("#compdef {}\n\n", command.name);
  if (command.subcommands.empty()) {
    return text + "_arguments -s -S" + specifications(command) + "\n";
  }
  text += "local -a commands=(\n";
  for (const Command& subcommand : command.subcommands) {
    text += fmt::format("  '{}:{}'\n", subcommand.name, escaped(subcommand.summary));
  }
  text += ")\nif (( CURRENT == 2 )); then\n  _arguments" + specifications(command) +
          " \\\n    ':command:{_describe command commands}'\n  return\nfi\n\n"
          "shift words\n(( CURRENT-- ))\ncase $words[1] in\n";
  for (const Command& subcommand : command.subcommands) {
    text += fmt::format("  {}) _arguments -s -S{} ;;\n", subcommand.name, specifications(subcommand));
  }
  return text + "esac\n";
}

}  // namespace parlance::manual
