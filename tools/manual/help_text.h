#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace parlance::manual {

struct Paragraph {
  bool is_entry = false;  ///< of a list
  std::string term;       ///< what an entry explains, if it names that
  std::vector<std::string> lines;
};

/// Reads text that was laid out for a terminal. A line indented by two blanks is an entry, whose term is the options
/// that begin it, or else ends at two blanks. Lines indented further go on with that entry.
[[nodiscard]] std::vector<Paragraph> read_help_text(std::string_view text);

}  // namespace parlance::manual
