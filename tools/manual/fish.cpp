#include <fmt/format.h>

#include "tools/manual/formats.h"

namespace parlance::manual {
namespace {

std::string in_quotes(std::string_view text) {
  std::string word = "'";
  for (const char c : text) {
    word += c == '\'' || c == '\\' ? "\\" : "";
    word += c;
  }
  return word + "'";
}

std::string values_of(const Option& option) {
  const std::string words = fmt::format("{}{}", fmt::join(option.words, " "),
                                        option.paths == Paths::kFolders ? "(__fish_complete_directories)" : "");
  return (option.paths == Paths::kFiles ? " -F" : " -f") + (words.empty() ? "" : " -a " + in_quotes(words));
}

std::string rules(const Command& command, const std::string& start) {
  std::string text;
  for (const Option& option : command.options) {
    text += start;
    for (const std::string& name : option.names) {
      text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    }
    if (option.is_positional()) {
      text += values_of(option) + "\n";
    } else {
      text += (option.value.empty() ? "" : " -r" + values_of(option)) + " -d " + in_quotes(option.help) + "\n";
    }
  }
  return text;
}

}  // namespace

std::string fish_completion(const Command& command) {
  const std::string complete = "complete -c " + command.name;
  std::string text = fmt::format("# Completion of {} for fish.\n", command.name);
  if (command.subcommands.empty()) {
    return text + rules(command, complete);
  }
  // fish's own test would take a folder called run for the subcommand.
  text += fmt::format(
      "function __{}_follows\n    set -l words (commandline -opc)\n    test \"$words[2]\" = \"$argv\"\nend\n",
      command.name);
  const auto following = [&](const std::string& name) {
    return fmt::format("{} -n '__{}_follows {}'", complete, command.name, name);
  };
  text += rules(command, following(""));
  for (const Command& subcommand : command.subcommands) {
    text += fmt::format("{} -f -a {} -d {}\n", following(""), subcommand.name, in_quotes(subcommand.summary));
    text += rules(subcommand, following(subcommand.name));
  }
  return text;
}

}  // namespace parlance::manual
