#pragma once

// What `sim` gives for the two patterns once they have settled, in microseconds: under `wormhole` and `loggp`, for two
// nodes with one port each and no hop latency. A test holds these to the simulator.

#include "backends/network/machine/machine.h"

namespace parlance::calibrate {

/// Half the round trip of a ping-pong.
[[nodiscard]] double predict_one_way(const network::Figures& figures, Int size);

/// So many messages at once, and an empty reply.
[[nodiscard]] double predict_window(const network::Figures& figures, Int size, Int window);

}  // namespace parlance::calibrate
