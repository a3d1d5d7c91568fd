#pragma once

#include <string>

#include "compiler/format/outline.h"

namespace parlance::format {

/// Chooses the breaks and writes every word and comment, in one pass and without recursion.
[[nodiscard]] std::string print(const Outline& outline);

}  // namespace parlance::format
