#include "tools/parlance/programs.h"

#include "runtime/values/error.h"
#include "support/examples.h"
#include "support/files.h"
#include "tools/parlance/commands.h"

namespace parlance::cli {

namespace fs = std::filesystem;

tools::ProgramInput find_program(const std::string& name) {
  if (name == "-" || name.find_first_of("/.") != std::string::npos) {
    return tools::read_program(name);
  }
  // Building an example leaves an executable or a folder of its name, which must not hide it.
  std::error_code ignored;
  const bool exists = fs::exists(name, ignored);
  if (exists && !fs::is_directory(name, ignored)) {
    if (tools::ProgramInput input = tools::read_program(name); !input.bytes.starts_with("\177ELF")) {
      return input;
    }
  }
  const auto examples = support::list_examples();
  const auto example = examples.find(name);
  if (example == examples.end()) {
    throw Error(exists ? name + " is not a program's source"
                       : "there is no file and no example called " + name + "; parlance examples lists the examples");
  }
  tools::ProgramInput input = tools::read_program(example->second);
  input.name = example->second.filename();
  return input;
}

void check_svg_output(const char* option, const std::string& path, const tools::ProgramInput& input) {
  if (fs::path(path).extension() != ".svg") {
    throw UsageError(std::string(option) + " writes SVG, so its file must end in .svg, but it was given \"" + path +
                     "\"");
  }
  backends::protect_source({.source_path = input.path}, path);
  support::check_writable(path);
}

}  // namespace parlance::cli
