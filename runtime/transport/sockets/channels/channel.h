#pragma once

#include "runtime/transport/sockets/channels/link.h"
#include "runtime/transport/sockets/channels/request.h"

namespace parlance::transport::sockets {

/// The messages between this task and one other, on one link. Requests must stay in place until they are finished.
/// Calls throw SizesDiffer, PeerLost, or Error for a damaged stream.
template <typename Link>
class Channel {
 public:
  explicit Channel(Link link) : link_(std::move(link)) {}
  virtual ~Channel() = default;

  virtual void send(Request& request) = 0;
  virtual void receive(Request& request) = 0;

  // These return whether any bytes moved.
  virtual bool write() = 0;
  virtual bool read(Reading reading) = 0;

  [[nodiscard]] bool wants_to_write() const { return !outgoing_.empty(); }
  [[nodiscard]] virtual bool wants_to_read() const = 0;

  /// Whether it could take in more of what has come before its receive.
  [[nodiscard]] virtual bool has_room() const { return true; }

  [[nodiscard]] Link& link() { return link_; }

  bool is_listed = false;  ///< kept by the Mesh

 protected:
  Queue<Request> outgoing_;
  Link link_;
};

}  // namespace parlance::transport::sockets
