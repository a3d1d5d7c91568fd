#pragma once

#include <set>

#include "runtime/plan/needs.h"
#include "runtime/transport/sockets/placement.h"

namespace parlance::transport::sockets {

struct PeerSocket {
  Descriptor socket;
  bool is_bare = false;
};

struct Connections {
  std::map<std::int32_t, PeerSocket> by_peer;
  Family family = Family::kUnix;
};

struct Agenda {
  const plan::Needs& needs;
  const plan::Piece* plan;  ///< null if it is too large to hold
  std::set<std::int32_t> peers;
};

/// Connects this task to those that it names and to those that name it; the higher of two makes the call. All tasks
/// call this together. If that fails anywhere, it throws Error there and returns nothing elsewhere.
[[nodiscard]] std::optional<Connections> connect_peers(Control& control, const Settings& settings,
                                                       const Placement& placement, const Agenda& agenda);

}  // namespace parlance::transport::sockets
