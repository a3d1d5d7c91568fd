#pragma once

// How a fault's message speaks of a wait.

#include <span>
#include <string>

#include "backends/interpret/schedule/wait_graph.h"

namespace parlance::interpret {

[[nodiscard]] bool is_collective(const Wait& wait);

/// What comes between the task and its peer.
[[nodiscard]] std::string predicate_of(const Wait& wait);

[[nodiscard]] const char* cure_for(std::span<const Wait> cycle);

}  // namespace parlance::interpret
