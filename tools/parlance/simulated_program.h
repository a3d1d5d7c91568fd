#pragma once

#include <functional>

#include "backends/interpret/command/options.h"
#include "tools/common/program_input.h"
#include "tools/parlance/json_output.h"
#include "tools/parlance/platform.h"

namespace parlance::cli {

/// A program that is ready to be simulated.
struct SimulatedProgram {
  tools::ProgramInput input;
  ir::Compilation compilation;
  interpret::Options given;  ///< what the words after `--` say
};

/// Reads and compiles the program and reads its options, then returns the status of `work`. If it has errors, or help
/// is asked for, those are printed and noted in the document instead. Throws Error.
int with_program(const SimOptions& options, const Platform& platform, Json& document,
                 const std::function<int(SimulatedProgram&)>& work);

}  // namespace parlance::cli
