#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "tools/results/log_texts.h"

namespace parlance::logtools {

enum class Subfolders : std::uint8_t { kIgnore, kEnter };

struct Inputs {
  std::span<const std::string> arguments;  ///< files, folders, `@LIST`, and `-` for standard input
  Subfolders subfolders = Subfolders::kIgnore;
  std::optional<std::string> output;  ///< must not be among them
};

/// Visits every log, one file at a time. A file that is no log is an Error if it was named, and draws a warning if it
/// was found in a folder.
void read_inputs(const Inputs& inputs, const results::Warn& warn,
                 const std::function<void(const results::LogText&, bool was_found)>& visit);

/// The text of a file that an option or `@` names.
[[nodiscard]] std::string read_text_file(const std::string& path);

}  // namespace parlance::logtools
