#pragma once

#include <set>

#include "runtime/transport/sockets/placement.h"

namespace parlance::transport::sockets {

struct Connections {
  std::map<std::int32_t, Descriptor> sockets;  ///< by peer
  Family family = Family::kUnix;
};

/// Connects this task to those that it names and to those that name it; the higher of two makes the call. All tasks
/// call this together. If that fails anywhere, it throws Error there and returns nothing elsewhere.
[[nodiscard]] std::optional<Connections> connect_peers(Control& control, const Settings& settings,
                                                       const Placement& placement, std::set<std::int32_t> peers);

}  // namespace parlance::transport::sockets
