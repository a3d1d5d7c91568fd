#pragma once

#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

#include "runtime/transport/sockets/descriptor.h"
#include "runtime/transport/sockets/request.h"

namespace parlance::transport::sockets {

/// The messages between this task and one other, on one stream socket. Requests must stay in place until they are
/// finished. Calls throw SizesDiffer, PeerLost, or Error for a damaged stream.
class Channel {
 public:
  enum class Reading : std::uint8_t {
    kWanted,      ///< only as far as a request needs, so that the rest is not copied twice
    kPatient,     ///< the same, but sleeps for kPatienceMs if nothing is there
    kEverything,  ///< also what has come before its receive
  };

  /// The usual tick of the scheduler: a timer that is due before the next tick is costly to set.
  static constexpr int kPatienceMs = 4;

  Channel(Descriptor socket, std::int32_t peer);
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

  [[nodiscard]] int socket() const { return socket_.get(); }

  bool is_listed = false;  ///< kept by the Mesh

 protected:
  static constexpr int kSendFlags = MSG_DONTWAIT | MSG_NOSIGNAL;
  static int flags_for(Reading reading) { return reading == Reading::kPatient ? 0 : MSG_DONTWAIT; }

  // These return the bytes that moved, and 0 rather than wait. They pass the C library's wrappers by: in a process with
  // threads, those make each call a cancellation point, at two atomic operations.
  Int send_bytes(const void* bytes, Int count) const {
    return outcome_of(::syscall(SYS_sendto, socket(), bytes, count, kSendFlags, nullptr, 0));
  }

  Int receive_bytes(void* bytes, Int count, int flags) const {
    return outcome_of(::syscall(SYS_recvfrom, socket(), bytes, count, flags, nullptr, nullptr));
  }

  [[nodiscard]] Int outcome_of(Int result) const {
    if (result <= 0 && (result == 0 || (errno != EAGAIN && errno != EINTR))) [[unlikely]] {
      report_break(result == 0 ? ECONNRESET : errno);
    }
    return result > 0 ? result : 0;
  }

  [[nodiscard]] std::int32_t peer() const { return peer_; }

  Queue<Request> outgoing_;

 private:
  [[noreturn]] void report_break(int cause) const;

  Descriptor socket_;
  std::int32_t peer_;
};

}  // namespace parlance::transport::sockets
