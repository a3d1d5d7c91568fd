#pragma once

// Trading with the process at the other end of a Unix socket, which makes the same call. These block, and throw
// PeerLost if it is gone.

#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/transport/sockets/descriptor.h"

namespace parlance::transport::sockets::shm {

/// Sends a few bytes, and replaces them with the peer's.
void trade_bytes(const Descriptor& socket, std::int32_t peer, std::span<std::byte> bytes);

/// Returns the peer's descriptor, which is not open if this process has no room for another.
[[nodiscard]] Descriptor trade_descriptors(const Descriptor& socket, std::int32_t peer, const Descriptor& own);

}  // namespace parlance::transport::sockets::shm
