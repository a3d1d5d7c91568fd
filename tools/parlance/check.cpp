#include "tools/parlance/commands.h"
#include "tools/parlance/json_output.h"
#include "tools/parlance/programs.h"

namespace parlance::cli {

int check(const CheckOptions& options) {
  const ir::Compilation compilation =
      tools::compile_and_report(find_program(options.program), {.lenient = options.lenient}, nullptr);
  if (options.json) {
    Json diagnostics = Json::array();
    for (const source::Diagnostic& diagnostic : compilation.diagnostics) {
      Json entry{{"severity", source::name_of(diagnostic.severity)},
                 {"kind", diagnostic.kind},
                 {"message", diagnostic.message},
                 {"line", diagnostic.location.line},
                 {"column", diagnostic.location.column}};
      if (diagnostic.fix) {
        entry["fix"] = *diagnostic.fix;
      }
      diagnostics.push_back(std::move(entry));
    }
    print_json({{"schema", "parlance.check/1"}, {"file", compilation.file.name()}, {"diagnostics", diagnostics}});
  }
  return compilation.program ? kSuccess : kFailure;
}

}  // namespace parlance::cli
