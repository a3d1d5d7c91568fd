#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "backends/api/backend.h"

namespace parlance::tools {

/// A program as the user named it.
struct ProgramInput {
  std::string name;       ///< for messages
  std::string base_name;  ///< for products and logs
  std::optional<std::string> path;
  std::string bytes;
};

/// A file, or standard input for `-`. Throws Error.
[[nodiscard]] ProgramInput read_program(const std::string& path);

/// Prints the diagnostics to standard error, in colour on a terminal.
void print_diagnostics(std::span<const source::Diagnostic> diagnostics, const source::SourceFile& file);

/// Runs the front end, and asks the backend if there is one. Its objections join the diagnostics, and all are printed.
/// The result has a program only if there was no error.
[[nodiscard]] ir::Compilation compile_and_report(const ProgramInput& input, ir::CompileOptions options,
                                                 const backends::Backend* backend);

}  // namespace parlance::tools
