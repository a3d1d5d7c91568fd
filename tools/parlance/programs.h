#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "tools/common/program_input.h"

namespace parlance::cli {

/// The installed examples, by name.
[[nodiscard]] std::map<std::string, std::filesystem::path> list_examples();

/// What PROGRAM stands for: a file, standard input or an example. Throws Error.
[[nodiscard]] tools::ProgramInput find_program(const std::string& name);

}  // namespace parlance::cli
