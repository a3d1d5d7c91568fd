#pragma once

#include <map>
#include <optional>

#include "runtime/transport/sockets/connections.h"
#include "runtime/transport/sockets/shm/ring_link.h"

namespace parlance::transport::sockets::shm {

struct Sharing {
  std::map<std::int32_t, Connection<RingLink>> by_peer;
  Sleeper self;
  Int bytes = 0;  ///< of this task's segment
};

struct Means {
  Waiting waiting;
  bool has_own_core;
  Int buffer_bytes;     ///< that this task has taken for the program
  Int available_bytes;  ///< on the host, before any task took those
};

/// Replaces Unix sockets by rings. Each task makes one segment, with its doorbell and a ring from each peer, and hands
/// it to those peers. The sockets then only show whether the peers live.
///
/// All tasks call this together. If it fails anywhere, it throws Error there and returns nothing elsewhere. It throws
/// PeerLost too.
[[nodiscard]] std::optional<Sharing> share_memory(Control& control, std::map<std::int32_t, PeerSocket> sockets,
                                                  const Means& means);

}  // namespace parlance::transport::sockets::shm
