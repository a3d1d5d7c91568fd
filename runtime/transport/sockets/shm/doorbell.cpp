#include "runtime/transport/sockets/shm/doorbell.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <ctime>

#include "runtime/transport/sockets/descriptor.h"

namespace parlance::transport::sockets::shm {

bool Doorbell::wait(std::uint32_t seen, int milliseconds) {
  const timespec limit{.tv_sec = milliseconds / 1000, .tv_nsec = milliseconds % 1000 * 1'000'000L};
  if (::syscall(SYS_futex, &rings_, FUTEX_WAIT, seen, milliseconds < 0 ? nullptr : &limit) == 0 || errno == EAGAIN) {
    return true;
  }
  if (errno != ETIMEDOUT && errno != EINTR) {
    fail_to("wait for the other tasks");
  }
  return false;
}

void Doorbell::ring() {
  rings_.fetch_add(1, std::memory_order_release);
  ::syscall(SYS_futex, &rings_, FUTEX_WAKE, 1);
}

}  // namespace parlance::transport::sockets::shm
