#include "tools/studio/files/start.h"

#include <fmt/core.h>

#include "support/examples.h"
#include "tools/studio/exchange.h"
#include "tools/studio/files/program_file.h"

namespace parlance::studio {

Start start_with(const std::string& program, const Folder& folder) {
  if (program == "-") {
    throw Error("the studio cannot edit standard input; name a .ncptl file or an example");
  }
  if (program.find_first_of("/.") == std::string::npos) {
    if (!support::list_examples().contains(program)) {
      throw Error(fmt::format(
          "there is no example called {0}; parlance examples lists them, and a file's name is like {0}.ncptl",
          program));
    }
    return {.example = program};
  }
  const std::filesystem::path path = folder.resolve_program(program);
  if (!open_program(folder, path) && !std::filesystem::is_directory(folder.root() / path.parent_path())) {
    throw Error("there is no folder called " + path.parent_path().string());
  }
  return {.path = path};
}

}  // namespace parlance::studio
