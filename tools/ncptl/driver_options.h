#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/manual/command.h"

namespace parlance::ncptl {

struct DriverOptions {
  std::optional<std::string> backend;
  std::optional<std::string> output;
  std::optional<std::string> program_text;
  std::optional<std::string> file;
  bool quiet = false;
  bool no_compile = false;
  bool no_link = false;
  bool keep_intermediates = false;
  bool lenient = false;
  bool help = false;
  bool help_backend = false;
  bool version = false;
  std::vector<std::string> handed_over;
};

/// Reads as coNCePTuaL's driver did: the first option that it does not know, and all that follows, is the backend's.
/// No parsing library has that rule. Throws Error.
[[nodiscard]] DriverOptions parse_driver_options(std::span<const std::string> words);

[[nodiscard]] std::string driver_option_help();
[[nodiscard]] std::vector<manual::Option> describe_driver_options(const std::vector<std::string>& backends);

}  // namespace parlance::ncptl
