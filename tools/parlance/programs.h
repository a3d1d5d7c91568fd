#pragma once

#include <filesystem>
#include <string>

#include "tools/common/program_input.h"

namespace parlance::cli {

/// What PROGRAM stands for: a file, standard input or an example. Throws Error.
[[nodiscard]] tools::ProgramInput find_program(const std::string& name);

/// Finds before a run what would stop its picture from being written. Throws UsageError or Error.
void check_svg_output(const char* option, const std::string& path, const tools::ProgramInput& input);

}  // namespace parlance::cli
