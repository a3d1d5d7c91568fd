#pragma once

// What the three log tools do alike: help, messages, exit statuses and output.

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/logtools/common/command_line.h"
#include "tools/results/faults.h"
#include "tools/results/processor_set.h"

namespace parlance::logtools {

struct Messages {
  results::Warn warn;
  results::Warn tell;  ///< progress, which --quiet silences
};

struct Tool {
  std::string_view name;
  std::string_view usage;
  std::string_view help;
  std::vector<OptionSpec> options;  ///< but for --usage, --help and --man
  bool has_other_options = false;
  bool needs_arguments = false;  ///< without any, it prints its usage
  std::function<void(const CommandLine&, const Messages&)> work;
};

/// The status is 1 after help, 2 for a UsageError and 255 for an Error, as with coNCePTuaL's tools.
int run_tool(const Tool& tool, int argc, char** argv);

/// The value of --procs.
[[nodiscard]] std::optional<results::ProcessorSet> chosen_processors(const CommandLine& line);

/// Throws Error if writing `output` would destroy `input`.
void refuse_to_overwrite(const std::filesystem::path& output, const std::filesystem::path& input);

/// To standard output if there is no file, or it is `-`.
void write_output(const std::optional<std::string>& file, std::string_view text);

}  // namespace parlance::logtools
