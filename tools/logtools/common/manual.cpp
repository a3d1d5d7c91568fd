#include "tools/logtools/common/manual.h"

#include <set>

namespace parlance::logtools {
namespace {

/// The options that no table has are known only to the formats that read them, and to the help.
std::set<std::string> long_options_in(std::string_view help) {
  std::set<std::string> names;
  for (std::size_t start = help.find("--"); start != std::string_view::npos; start = help.find("--", start + 2)) {
    names.emplace(help.substr(start, help.find_first_of(" ,;=[\n", start) - start));
  }
  // It stands for any of them.
  names.erase("--name");
  return names;
}

manual::Option describe(const OptionSpec& spec, std::string_view help) {
  const std::string name = "--" + std::string(spec.name);
  const bool takes_file = help.find(name + "=FILE") != std::string_view::npos;
  return {.names = {std::string{'-', spec.letter}, name},
          .value = spec.takes != Takes::kValue ? ""
                   : takes_file                ? "FILE"
                                               : "VALUE",
          .paths = takes_file ? manual::Paths::kFiles : manual::Paths::kNone,
          .repeats = true};
}

}  // namespace

manual::Command describe(const Tool& tool, std::span<const OptionSpec> specs) {
  const std::string_view help = tool.help.substr(tool.help.find_first_not_of('\n'));
  manual::Command command{.name = std::string(tool.name),
                          .summary = std::string(help.substr(0, help.find_first_of(",."))),
                          .usage = std::string(tool.usage),
                          .options = {{.value = "FILE", .paths = manual::Paths::kFiles, .repeats = true}},
                          .notes = std::string(help),
                          .notes_explain_options = true,
                          .statuses = "0 for success, 1 after help, 2 for a wrong command line, and 255 for an error."};
  std::set<std::string> others = tool.has_other_options ? long_options_in(help) : std::set<std::string>();
  for (const OptionSpec& spec : specs) {
    others.erase(command.options.emplace_back(describe(spec, help)).names.back());
  }
  for (const std::string& name : others) {
    command.options.push_back({.names = {name}});
  }
  return command;
}

}  // namespace parlance::logtools
