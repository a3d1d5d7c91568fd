#pragma once

// Finds whether the members of a collective fill a box: a range of each coordinate, and of the places on a node.

#include <span>

#include "runtime/collectives/layout.h"
#include "runtime/plan/task_set.h"

namespace parlance::network {

/// A side of the box wraps only if it is the whole of a ring.
[[nodiscard]] collectives::Layout layout_on_grid(std::span<const collectives::Side> sides,
                                                 const plan::TaskSet& processors, Int tasks_per_node);

/// `fanouts` are the nodes on a leaf switch, the leaf switches under the next level, and so on.
[[nodiscard]] collectives::Layout layout_under_switches(std::span<const collectives::Member> fanouts,
                                                        const plan::TaskSet& processors, Int tasks_per_node);

}  // namespace parlance::network
