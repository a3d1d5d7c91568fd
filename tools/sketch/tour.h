#pragma once

#include <map>

#include "tools/sketch/figure.h"

namespace parlance::sketch {

/// For each statement without a body, by site, its figure the first time that it does anything. A statement that the
/// program never comes to is drawn as if it did. Deadlocks, failed assertions and errors elsewhere make no difference.
[[nodiscard]] std::map<SiteId, Figure> tour(const ir::Program& program, Int tasks, const std::vector<Int>& parameters);

}  // namespace parlance::sketch
