#include "tools/parlance/simulated_program.h"

#include <fmt/core.h>

#include "tools/parlance/programs.h"

namespace parlance::cli {

int with_program(const SimOptions& options, const Platform& platform, Json& document,
                 const std::function<int(SimulatedProgram&)>& work) {
  SimulatedProgram program;
  program.input = find_program(options.program);
  program.compilation = tools::compile_and_report(program.input, {.lenient = options.lenient}, nullptr);
  if (!program.compilation.program) {
    document["error"] = program.input.name + " has errors";
    return kFailure;
  }
  const interpret::OptionChoices choices{.name = program.input.base_name,
                                         .tasks = platform.tasks(),
                                         .default_seed = options.seed,
                                         .is_timed = platform.is_timed()};
  program.given = read_options(&program.compilation, choices, options.arguments);
  if (program.given.help) {
    document["error"] = "only help was asked for";
    fmt::print(options.json ? stderr : stdout, "{}", *program.given.help);
    return kSuccess;
  }
  document["seed"] = program.given.setup.seed;
  return work(program);
}

}  // namespace parlance::cli
