#pragma once

// Text in which each step has a line of its own and each comment its place. Indentation is left to the formatter.

#include "tools/document/read.h"

namespace parlance::document {

/// A declaration or a sentence. `original` is what it was before it was edited, or null.
[[nodiscard]] std::string draft_of(const Json& part, const Json& original, bool has_period,
                                   const Surroundings& surroundings);

/// The comments and blank lines that the node has under that key.
[[nodiscard]] std::string draft_of_lines(const Json& node, const char* key);

}  // namespace parlance::document
