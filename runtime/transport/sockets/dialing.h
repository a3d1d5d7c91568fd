#pragma once

// Making connections. These calls block, and throw Error.

#include <chrono>

#include "runtime/transport/sockets/descriptor.h"
#include "runtime/transport/sockets/handshake.h"
#include "runtime/transport/sockets/settings.h"

namespace parlance::transport::sockets {

struct Listener {
  Descriptor socket;
  Address address;  ///< with the port that it got
};

/// Listens on a numeric address of this host, or on `localhost`, alone. Any other may look different from outside
/// (a host's own name often resolves to loopback; a public address is translated), so then it listens on all.
[[nodiscard]] Listener listen_at(const Address& address, Family family);

enum class Callee : std::uint8_t { kListening, kMayBeLate };

/// Connects and makes the handshake, trying for the settings' join time. The socket blocks.
[[nodiscard]] Descriptor dial(const Address& address, const Call& call, const Settings& settings, Callee callee);

/// The numeric address of this end of a TCP connection; empty for a Unix socket.
[[nodiscard]] std::string local_host_of(const Descriptor& socket);

/// Takes a connected socket from Asio: blocking, not inherited, and sending without delay.
[[nodiscard]] Descriptor adopt_socket(int number);

}  // namespace parlance::transport::sockets
