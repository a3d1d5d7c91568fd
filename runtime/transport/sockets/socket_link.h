#pragma once

#include <poll.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <vector>

#include "runtime/transport/sockets/channels/link.h"
#include "runtime/transport/sockets/descriptor.h"

namespace parlance::transport::sockets {

/// A link on a connected stream socket. It passes the C library's wrappers by: in a process with threads, those make
/// each call a cancellation point, at two atomic operations.
class SocketLink {
 public:
  class Poller;

  static constexpr int kTriesOfSpinner = 256;
  static constexpr std::size_t kMostTriedInTurn = 4;

  SocketLink(Descriptor socket, std::int32_t peer);

  [[nodiscard]] std::int32_t peer() const { return peer_; }

  Int send(const void* bytes, Int count) const {
    return outcome_of(::syscall(SYS_sendto, socket_.get(), bytes, count, kSendFlags, nullptr, 0));
  }

  Int receive(void* bytes, Int count, Reading reading) const {
    return outcome_of(::syscall(SYS_recvfrom, socket_.get(), bytes, count, flags_for(reading), nullptr, nullptr));
  }

  Int send(void* first, Int first_count, void* second, Int second_count) const {
    return move_two(SYS_sendmsg, first, first_count, second, second_count, kSendFlags);
  }

  Int receive(void* first, Int first_count, void* second, Int second_count, Reading reading) const {
    return move_two(SYS_recvmsg, first, first_count, second, second_count, flags_for(reading));
  }

 private:
  static constexpr int kSendFlags = MSG_DONTWAIT | MSG_NOSIGNAL;
  static int flags_for(Reading reading) { return reading == Reading::kPatient ? 0 : MSG_DONTWAIT; }

  Int move_two(long call, void* first, Int first_count, void* second, Int second_count, int flags) const {
    std::array<iovec, 2> parts{
        {{first, static_cast<std::size_t>(first_count)}, {second, static_cast<std::size_t>(second_count)}}};
    msghdr message{.msg_iov = parts.data(), .msg_iovlen = parts.size()};
    return outcome_of(::syscall(call, socket_.get(), &message, flags));
  }

  [[nodiscard]] Int outcome_of(Int result) const {
    if (result <= 0 && (result == 0 || (errno != EAGAIN && errno != EINTR))) [[unlikely]] {
      report_break(result == 0 ? ECONNRESET : errno);
    }
    return result > 0 ? result : 0;
  }

  [[noreturn]] void report_break(int cause) const;

  Descriptor socket_;
  std::int32_t peer_;
};

class SocketLink::Poller {
 public:
  explicit Poller(std::size_t links) : polled_(links + 1) {}

  void ask(std::size_t index, const SocketLink& link, int events) {
    polled_[index] = {link.socket_.get(), static_cast<short>(events), 0};
  }

  void wait(std::size_t count, int milliseconds, int descriptor) {
    polled_[count] = {descriptor, POLLIN, 0};
    if (::poll(polled_.data(), count + 1, milliseconds) < 0 && errno != EINTR) [[unlikely]] {
      report_failure();
    }
  }

  [[nodiscard]] int answer(std::size_t index) const { return polled_[index].revents; }

  /// After a wait for all links.
  [[nodiscard]] bool is_descriptor_ready() const { return polled_.back().revents != 0; }

 private:
  [[noreturn]] static void report_failure();

  std::vector<pollfd> polled_;
};

}  // namespace parlance::transport::sockets
