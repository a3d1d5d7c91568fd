#pragma once

// The words for one step or declaration. A field holds whatever the user typed, so words count only once the parser has
// read them back as the same fields.

#include "tools/document/read.h"

namespace parlance::document {

struct Words {
  std::string text;                    ///< of a step with a body, those before it
  std::vector<std::string> displaced;  ///< comments that stood among the author's words, if those had to go
};

/// The author's words if they still say what the fields do. Throws Error, naming the field, if no words can.
[[nodiscard]] Words words_for(const Json& node, const Surroundings& surroundings);

/// Replaces each node of the kind "text" in a list of steps or declarations by what its text reads as, which may be
/// several. Throws Error if that does not belong in the list.
void read_texts(Json& nodes, bool are_declarations, const Surroundings& surroundings);

}  // namespace parlance::document
