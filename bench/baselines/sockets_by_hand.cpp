// A ping-pong between two processes on a connected socket, with no header. Prints the one-way microseconds.
//
//   sockets_by_hand unix|tcp spin|sleep TRIPS BYTES

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "two_processes.h"

namespace {

std::array<int, 2> unix_pair() {
  std::array<int, 2> ends{};
  checked(::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), "socketpair");
  return ends;
}

std::array<int, 2> tcp_pair() {
  sockaddr_in loopback{};
  loopback.sin_family = AF_INET;
  loopback.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  auto* address = reinterpret_cast<sockaddr*>(&loopback);
  socklen_t length = sizeof loopback;
  const int listener = checked(::socket(AF_INET, SOCK_STREAM, 0), "socket");
  checked(::bind(listener, address, length), "bind");
  checked(::listen(listener, 1), "listen");
  checked(::getsockname(listener, address, &length), "getsockname");
  const int caller = checked(::socket(AF_INET, SOCK_STREAM, 0), "socket");
  checked(::connect(caller, address, length), "connect");
  const std::array ends{checked(::accept(listener, nullptr, nullptr), "accept"), caller};
  ::close(listener);
  for (const int end : ends) {
    const int on = 1;
    checked(::setsockopt(end, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on), "setsockopt");
  }
  return ends;
}

template <typename Call>
void transfer(Call call, int end, char* data, std::size_t bytes, int flags) {
  for (std::size_t done = 0; done < bytes;) {
    const ssize_t moved = call(end, data + done, bytes - done, flags);
    if (moved > 0) {
      done += static_cast<std::size_t>(moved);
    } else if (moved == 0 || errno != EAGAIN) {
      std::fputs("the connection broke\n", stderr);
      std::exit(1);
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 5) {
    std::fputs("usage: sockets_by_hand unix|tcp spin|sleep TRIPS BYTES\n", stderr);
    return 2;
  }
  const std::array<int, 2> ends = std::string_view(argv[1]) == "unix" ? unix_pair() : tcp_pair();
  const bool spins = std::string_view(argv[2]) == "spin";
  const std::size_t rank = checked(::fork(), "fork") == 0 ? 1 : 0;
  ::close(ends[1 - rank]);
  if (spins) {
    take_own_core(rank);
  }
  const int flags = spins ? MSG_DONTWAIT : 0;
  const std::size_t bytes = std::strtoul(argv[4], nullptr, 10);
  const double time = one_way_microseconds(
      rank, std::atoi(argv[3]), bytes, [&](char* data) { transfer(::send, ends[rank], data, bytes, flags); },
      [&](char* data) { transfer(::recv, ends[rank], data, bytes, flags); });
  if (rank == 0) {
    ::wait(nullptr);
    std::printf("%.10g\n", time);
  }
  return 0;
}
