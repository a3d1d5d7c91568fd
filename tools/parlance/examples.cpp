#include <fmt/core.h>

#include <algorithm>

#include "runtime/values/error.h"
#include "support/examples.h"
#include "support/files.h"
#include "tools/parlance/commands.h"
#include "tools/parlance/programs.h"

namespace parlance::cli {

int examples(const ExamplesOptions& options) {
  const auto all = support::list_examples();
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
  std::string text;
  for (const auto& [name, path] : all) {
    text += fmt::format("{:<{}}  {}\n", name, widest, support::summary_of_example(path));
  }
  support::write_standard_output(text);
  return kSuccess;
}

}  // namespace parlance::cli
