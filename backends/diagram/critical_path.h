#pragma once

#include <vector>

#include "backends/diagram/recording.h"

namespace parlance::diagram {

struct Waypoint {
  Int processor = 0;
  Time time = 0;
};

/// The chain of work and messages that ends with the last event, from time 0. It stays on a processor except where
/// that was kept waiting. The recording must be of a whole run that finished.
[[nodiscard]] std::vector<Waypoint> critical_path(const Recording& recording, const DiagramOptions& options);

}  // namespace parlance::diagram
