#pragma once

#include <atomic>
#include <cstdint>

namespace parlance::transport::sockets::shm {

/// What a task sleeps on: a futex in shared memory, which any process or thread can ring.
class Doorbell {
 public:
  /// To be read before looking for a reason not to sleep.
  [[nodiscard]] std::uint32_t rings() const { return rings_.load(std::memory_order_acquire); }

  /// Sleeps while `rings()` is `seen`. Returns false if the time ran out or a signal came; -1 is no limit.
  bool wait(std::uint32_t seen, int milliseconds);

  void ring();

 private:
  std::atomic<std::uint32_t> rings_;
};

}  // namespace parlance::transport::sockets::shm
