#pragma once

#include "backends/interpret/evaluate/selector.h"
#include "tools/sketch/sketch.h"

namespace parlance::sketch {

/// What one statement without a body does on one occasion.
struct Figure {
  std::vector<Int> tasks;     ///< its subject
  std::vector<Arrow> arrows;  ///< in the direction of the data, ascending
  std::vector<std::vector<Int>> groups;
  bool does_something = false;
  bool is_reached = true;
  std::string problem;
};

/// Only `active` come to the statement. Throws Error where planning it would.
[[nodiscard]] Figure figure_of(const ir::Statement& statement, interpret::Scope& scope, interpret::Selector& selector,
                               const plan::TaskSet& active);

}  // namespace parlance::sketch
