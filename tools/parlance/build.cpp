#include "backends/cpp/cpp_backend.h"
#include "tools/parlance/backend_choice.h"
#include "tools/parlance/commands.h"
#include "tools/parlance/programs.h"

namespace parlance::cli {

int build(const BuildOptions& options) {
  using backends::Stage;
  const auto backend = backends::cpp::make_backend(stack_of(target_to_build(options), options));
  const tools::ProgramInput input = find_program(options.program);
  const ir::Compilation compilation = tools::compile_and_report(input, {.lenient = options.lenient}, backend.get());
  if (!compilation.program) {
    return kFailure;
  }
  backends::Request request{.stage = options.emit == "source"   ? Stage::kText
                                     : options.emit == "bundle" ? Stage::kBundle
                                                                : Stage::kProduct,
                            .output = options.output,
                            .base_name = input.base_name,
                            .source_path = input.path,
                            .arguments = mpi_arguments(options),
                            .command_line = options.command_line};
  if (options.output == "-") {
    if (request.stage != Stage::kText) {
      throw UsageError("only --emit source can go to standard output");
    }
    request.output.reset();
  }
  return backend->produce(compilation, request);
}

}  // namespace parlance::cli
