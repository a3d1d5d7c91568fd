#include "runtime/values/error.h"
#include "tools/common/main_guard.h"
#include "tools/parlance/commands.h"
#include "tools/parlance/json_output.h"
#include "tools/parlance/programs.h"

namespace parlance::cli {
namespace {

Json to_json(const source::Diagnostic& diagnostic) {
  Json entry{{"severity", source::name_of(diagnostic.severity)},
             {"kind", diagnostic.kind},
             {"message", diagnostic.message},
             {"line", diagnostic.location.line},
             {"column", diagnostic.location.column}};
  if (diagnostic.fix) {
    entry["fix"] = *diagnostic.fix;
  }
  return entry;
}

}  // namespace

int check(const CheckOptions& options) {
  Json document{{"schema", "parlance.check/1"}, {"file", options.program}, {"diagnostics", Json::array()}};
  bool is_sound = false;
  try {
    const ir::Compilation compilation =
        tools::compile_and_report(find_program(options.program), {.lenient = options.lenient}, nullptr);
    is_sound = compilation.program.has_value();
    document["file"] = compilation.file.name();
    for (const source::Diagnostic& diagnostic : compilation.diagnostics) {
      document["diagnostics"].push_back(to_json(diagnostic));
    }
  } catch (const Error& error) {
    tools::print_error("parlance", error.what());
    document["error"] = error.what();
  }
  if (options.json) {
    print_json(document);
  }
  return is_sound ? kSuccess : kFailure;
}

}  // namespace parlance::cli
