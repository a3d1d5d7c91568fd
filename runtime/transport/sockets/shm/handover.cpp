#include "runtime/transport/sockets/shm/handover.h"

#include <sys/socket.h>

#include <cerrno>
#include <cstring>
#include <thread>

#include "runtime/transport/sockets/channels/request.h"

namespace parlance::transport::sockets::shm {
namespace {

/// Returns how many bytes the call moved, which is at least one.
template <typename Call>
std::size_t insist(std::int32_t peer, Call call) {
  // The kernel limits the descriptors that one user has under way, and other pairs are about to take theirs.
  constexpr int kLongestRefusalMs = 10'000;
  for (int refusals = 0;;) {
    const ssize_t bytes = call();
    if (bytes > 0) {
      return static_cast<std::size_t>(bytes);
    }
    if (bytes < 0 && errno == ETOOMANYREFS && ++refusals < kLongestRefusalMs) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    } else if (bytes == 0 || errno != EINTR) {
      const bool is_closed = bytes == 0 || errno == ECONNRESET || errno == EPIPE;
      throw PeerLost{peer, is_closed ? "its connection was closed" : std::strerror(errno)};
    }
  }
}

}  // namespace

void trade_bytes(const Descriptor& socket, std::int32_t peer, std::span<std::byte> bytes) {
  for (auto rest = bytes; !rest.empty();) {
    rest = rest.subspan(insist(peer, [&] { return ::send(socket.get(), rest.data(), rest.size(), MSG_NOSIGNAL); }));
  }
  for (auto rest = bytes; !rest.empty();) {
    rest = rest.subspan(insist(peer, [&] { return ::recv(socket.get(), rest.data(), rest.size(), 0); }));
  }
}

Descriptor trade_descriptors(const Descriptor& socket, std::int32_t peer, const Descriptor& own) {
  // A descriptor travels only beside some data.
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr message{.msg_iov = &data, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = control.size()};
  auto* const header = reinterpret_cast<cmsghdr*>(control.data());
  header->cmsg_len = CMSG_LEN(sizeof(int));
  header->cmsg_level = SOL_SOCKET;
  header->cmsg_type = SCM_RIGHTS;
  int number = own.get();
  std::memcpy(CMSG_DATA(header), &number, sizeof(number));
  insist(peer, [&] { return ::sendmsg(socket.get(), &message, MSG_NOSIGNAL); });

  insist(peer, [&] { return ::recvmsg(socket.get(), &message, MSG_CMSG_CLOEXEC); });
  if (message.msg_controllen < CMSG_LEN(sizeof(int)) || header->cmsg_type != SCM_RIGHTS) {
    return {};
  }
  std::memcpy(&number, CMSG_DATA(header), sizeof(number));
  return Descriptor(number);
}

}  // namespace parlance::transport::sockets::shm
