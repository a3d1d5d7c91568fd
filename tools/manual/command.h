#pragma once

// A command line as data, from which its man pages and completions are made.

#include <cstdint>
#include <string>
#include <vector>

namespace parlance::manual {

enum class Paths : std::uint8_t { kNone, kFiles, kFolders };

struct Option {
  std::vector<std::string> names;  ///< with their dashes; none for a positional
  std::string value;               ///< its placeholder; empty for a flag
  std::string help;
  std::string group;
  std::vector<std::string> words;  ///< values to offer, none of which needs quoting
  Paths paths = Paths::kNone;
  bool takes_only_words = false;
  bool repeats = false;

  [[nodiscard]] bool is_positional() const { return names.empty(); }
};

struct Command {
  std::string name;
  std::string summary;
  std::string usage;  ///< what follows the name
  std::vector<Option> options;
  std::string notes;  ///< laid out as help_text.h expects
  bool notes_explain_options = false;
  std::string statuses;  ///< likewise
  std::vector<Command> subcommands;
};

/// What a placeholder such as `FILE.svg` or `DIR` stands for.
[[nodiscard]] Paths paths_named_by(const std::string& placeholder);

}  // namespace parlance::manual
