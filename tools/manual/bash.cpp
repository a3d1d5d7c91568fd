#include <fmt/format.h>

#include "tools/manual/formats.h"

namespace parlance::manual {
namespace {

// It needs nothing of the package bash-completion, which a cluster may lack.
constexpr std::string_view kFrame = R"sh(# Completion of {name} for bash.
_{name}() {{
  local word=$2 before=${{COMP_WORDS[COMP_CWORD - 1]}} words='' paths=''
  # bash makes three words of --name=value.
  if [[ ${{COMP_WORDS[COMP_CWORD]}} == = ]]; then
    word=''
  elif [[ $before == = ]]; then
    before=${{COMP_WORDS[COMP_CWORD - 2]}}
  fi
  if [[ " ${{COMP_WORDS[*]:0:COMP_CWORD}} " == *' -- '* ]]; then
    paths=-f
  else
{choice}  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
  if [[ -n $paths ]]; then
    compopt -o filenames
    mapfile -t -O "${{#COMPREPLY[@]}}" COMPREPLY < <(compgen "$paths" -- "$word")
  fi
}}
complete -F _{name} {name}
)sh";

std::string offer(const std::vector<std::string>& words, Paths paths) {
  return fmt::format("words='{}'{}", fmt::join(words, " "),
                     paths == Paths::kFiles     ? " paths=-f"
                     : paths == Paths::kFolders ? " paths=-d"
                                                : "");
}

std::string choice_within(const Command& command) {
  std::string text = "      case $before in\n";
  std::vector<std::string> names;
  Option operand;
  for (const Option& option : command.options) {
    names.insert(names.end(), option.names.begin(), option.names.end());
    if (option.is_positional()) {
      operand = option;
    } else if (!option.value.empty()) {
      text += fmt::format("        {}) {} ;;\n", fmt::join(option.names, " | "), offer(option.words, option.paths));
    }
  }
  for (const Command& subcommand : command.subcommands) {
    operand.words.push_back(subcommand.name);
  }
  return text + fmt::format("        *) if [[ $word == -* ]]; then {}; else {}; fi ;;\n      esac\n",
                            offer(names, Paths::kNone), offer(operand.words, operand.paths));
}

std::string choice_among_subcommands(const Command& command) {
  std::string text = "    case $((COMP_CWORD > 1)),${COMP_WORDS[1]} in\n    0,*)\n" + choice_within(command);
  for (const Command& subcommand : command.subcommands) {
    text += fmt::format("      ;;\n    1,{})\n{}", subcommand.name, choice_within(subcommand));
  }
  return text + "      ;;\n    esac\n";
}

}  // namespace

std::string bash_completion(const Command& command) {
  return fmt::format(
      kFrame, fmt::arg("name", command.name),
      fmt::arg("choice", command.subcommands.empty() ? choice_within(command) : choice_among_subcommands(command)));
}

}  // namespace parlance::manual
