#pragma once

#include <string>
#include <vector>

#include "tools/language/services.h"

namespace parlance::editors {

/// Patterns use only what Oniguruma and Vim's "very magic" mode write alike, and ignore letter case.
struct Rule {
  language::Colour colour{};
  std::vector<std::string> words;  ///< whole words; if there are none, `pattern` says what to match
  std::string pattern;
  std::string after;       ///< what must come just before; of a fixed length
  std::string before;      ///< what must follow
  std::string not_before;  ///< what must not follow
};

/// For all but comments and strings. Where two match, the first is right. `word_end` is the dialect's way to say so.
/// Throws Error if the language has an unreserved word for which there is no rule.
[[nodiscard]] std::vector<Rule> highlighting_rules(const std::string& word_end);

[[nodiscard]] std::string one_of(const std::vector<std::string>& patterns);

}  // namespace parlance::editors
