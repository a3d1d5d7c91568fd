#include "runtime/transport/sockets/descriptor.h"

#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include "runtime/values/error.h"

namespace parlance::transport::sockets {

void Descriptor::close() {
  if (is_open()) {
    ::close(release());
  }
}

void fail_to(const std::string& what) { throw Error("cannot " + what + ": " + std::strerror(errno)); }

std::pair<Descriptor, Descriptor> socket_pair() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    fail_to("make a pair of sockets");
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

void reserve_descriptors(Int count, const std::string& who) {
  constexpr Int kForLogsAndEventQueues = 20;
  constexpr rlim_t kForStrayCallers = 256;
  std::error_code ignored;
  const Int open = std::distance(std::filesystem::directory_iterator("/proc/self/fd", ignored), {});
  const auto needed = static_cast<rlim_t>(open + count + kForLogsAndEventQueues);
  rlimit limit{};
  if (::getrlimit(RLIMIT_NOFILE, &limit) != 0) {
    fail_to("read the limit on open files");
  }
  if (limit.rlim_max < needed) {
    throw Error("too few file descriptors: " + who + " needs " + std::to_string(needed) + ", but the limit is " +
                std::to_string(limit.rlim_max) + "; raise it (ulimit -Hn) or use fewer tasks");
  }
  limit.rlim_cur = std::clamp(needed + kForStrayCallers, limit.rlim_cur, limit.rlim_max);
  if (::setrlimit(RLIMIT_NOFILE, &limit) != 0) {
    fail_to("raise the limit on open files");
  }
}

}  // namespace parlance::transport::sockets
