#include <fmt/core.h>

#include <algorithm>

#include "runtime/values/error.h"
#include "support/files.h"
#include "tools/parlance/commands.h"
#include "tools/parlance/programs.h"

namespace parlance::cli {

int examples(const ExamplesOptions& options) {
  const auto all = list_examples();
  if (options.name) {
    const auto example = all.find(*options.name);
    if (example == all.end()) {
      throw Error("there is no example called " + *options.name + "; parlance examples lists them");
    }
    support::write_standard_output(tools::read_program(example->second).bytes);
    return kSuccess;
  }
  std::size_t widest = 0;
  for (const auto& example : all) {
    widest = std::max(widest, example.first.size());
  }
  // An example's first line is a comment that sums it up.
  std::string text;
  for (const auto& [name, path] : all) {
    const std::string source = tools::read_program(path).bytes;
    const std::string line = source.substr(0, source.find('\n'));
    text += fmt::format("{:<{}}  {}\n", name, widest, line.substr(std::min(line.find_first_not_of("# "), line.size())));
  }
  support::write_standard_output(text);
  return kSuccess;
}

}  // namespace parlance::cli
