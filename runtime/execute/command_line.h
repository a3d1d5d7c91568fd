#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/execute/program.h"
#include "runtime/execute/transport.h"
#include "runtime/log/entry.h"

namespace parlance::execute {

/// A built program's options.
struct CommandLine {
  std::optional<std::string> help;  ///< if there, it is printed and nothing runs
  std::string log_template;
  std::vector<std::string> comments;
  std::vector<int> untrapped_signals;
  Int seed = 0;  ///< 0 means that one is to be drawn
  std::optional<Int> timeout_ns;
  std::string timeout_seconds;
  std::vector<std::string> stray_words;
  log::Entries parameters;
};

/// Also gives the program's parameters and the transport's options their values. Throws Error, or ErrorAt for a default
/// that cannot be computed.
[[nodiscard]] CommandLine read_command_line(const Program& program, Transport& transport, const std::string& name,
                                            std::span<const std::string> arguments, values::DataFiles& files);

}  // namespace parlance::execute
