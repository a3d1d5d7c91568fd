#include "tools/common/program_input.h"

#include <unistd.h>

#include "runtime/values/text.h"
#include "support/terminal.h"

namespace parlance::tools {

ProgramInput read_program(const std::string& path) {
  if (path == "-") {
    return {"<stdin>", "a.out", std::nullopt,
            values::read_descriptor(STDIN_FILENO, "standard input", ir::kMaxSourceBytes)};
  }
  return {path, std::filesystem::path(path).stem(), path, values::read_file(path, ir::kMaxSourceBytes)};
}

void print_diagnostics(std::span<const source::Diagnostic> diagnostics, const source::SourceFile& file) {
  for (const source::Diagnostic& diagnostic : diagnostics) {
    values::write_whole(STDERR_FILENO, source::render(diagnostic, file, support::errors_take_colour()));
  }
}

ir::Compilation compile_and_report(const ProgramInput& input, ir::CompileOptions options,
                                   const backends::Backend* backend) {
  ir::Compilation compilation = ir::compile(input.name, input.bytes, options);
  if (compilation.program && backend != nullptr) {
    for (source::Diagnostic& objection : backend->objections(compilation)) {
      if (objection.severity == source::Severity::kError) {
        compilation.program.reset();
      }
      compilation.diagnostics.push_back(std::move(objection));
    }
  }
  print_diagnostics(compilation.diagnostics, compilation.file);
  return compilation;
}

}  // namespace parlance::tools
