#include "runtime/transport/sockets/socket_link.h"

#include <cstring>

#include "runtime/transport/sockets/channels/request.h"

namespace parlance::transport::sockets {

SocketLink::SocketLink(Descriptor socket, std::int32_t peer) : socket_(std::move(socket)), peer_(peer) {
  const timeval patience{.tv_sec = 0, .tv_usec = kPatienceMs * 1000};
  if (::setsockopt(socket_.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience)) != 0) {
    fail_to("set a socket's timeout");
  }
}

void SocketLink::report_break(int cause) const {
  if (cause == EFAULT || cause == ENOMEM || cause == ENOBUFS || cause == EBADF) {
    fail_to("use the connection to task " + std::to_string(peer_));
  }
  throw PeerLost{peer_, cause == ECONNRESET || cause == EPIPE ? "its connection was closed" : std::strerror(cause)};
}

void SocketLink::Poller::report_failure() { fail_to("wait for the other tasks"); }

}  // namespace parlance::transport::sockets
