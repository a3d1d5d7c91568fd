#pragma once

#include <memory>
#include <vector>

#include "runtime/transport/sockets/channels/link.h"
#include "runtime/transport/sockets/shm/doorbell.h"
#include "runtime/transport/sockets/shm/ring.h"

namespace parlance::transport::sockets::shm {

/// A task as its links know it.
struct Sleeper {
  std::shared_ptr<Doorbell> doorbell;
  bool spins = false;  ///< so it sleeps only off the clock
};

struct SharedRing {
  std::shared_ptr<std::byte> memory;
  std::uint32_t bulk_bytes = 0;
};

/// A link on two rings. It never learns of a lost peer; the Control does.
///
/// A task that means to sleep raises a flag in each ring that it waits for, and then looks at the rings again. A task
/// that changes a ring then looks at the flag. With a fence on both sides, one sees the other. The fence is costly, so
/// it is left out towards a task that spins, which makes up for a missed call by never sleeping for long.
class RingLink {
 public:
  class Poller;

  static constexpr int kTriesOfSpinner = 16384;
  static constexpr std::size_t kMostTriedInTurn = 4;

  RingLink(std::int32_t peer, SharedRing incoming, SharedRing outgoing, Sleeper self, Sleeper other);

  [[nodiscard]] std::int32_t peer() const { return peer_; }

  [[gnu::always_inline]] Int send(const void* bytes, Int count) {
    if (count > kShortBytes || count == 0 || !writer_.has_room()) {
      return send_pieces(static_cast<const std::byte*>(bytes), count);
    }
    writer_.put_short(static_cast<const std::byte*>(bytes), count);
    wake_if(writer_.head().reader_sleeps);
    return count;
  }

  [[gnu::always_inline]] Int receive(void* bytes, Int count, Reading reading) {
    if (!reader_.has_bytes() && (reading != Reading::kPatient || !await_bytes())) {
      return 0;
    }
    auto* const target = static_cast<std::byte*>(bytes);
    return reader_.take_short(target, count, [this] { wake_writer(); }) ? count : take_pieces(target, count);
  }

  Int send(const void* first, Int first_count, const void* second, Int second_count) {
    const Int sent = send(first, first_count);
    return sent < first_count ? sent : sent + send(second, second_count);
  }

  Int receive(void* first, Int first_count, void* second, Int second_count, Reading reading) {
    const Int got = receive(first, first_count, reading);
    return got < first_count ? got : got + receive(second, second_count, Reading::kWanted);
  }

 private:
  Int send_pieces(const std::byte* bytes, Int count);
  Int take_pieces(std::byte* bytes, Int count);

  void wake_if(Flag& sleeps) {
    if (!other_.spins) {
      std::atomic_thread_fence(std::memory_order_seq_cst);
    }
    if (sleeps.load(std::memory_order_relaxed) != 0) [[unlikely]] {
      wake(sleeps);
    }
  }

  void wake_writer();
  void wake(Flag& sleeps) const;
  bool await_bytes();

  // Of POLLIN and POLLOUT.
  [[nodiscard]] int ready_among(int events);
  void set_flags(int events, std::uint32_t value);

  RingReader reader_;
  RingWriter writer_;
  Sleeper other_;
  Sleeper self_;
  std::int32_t peer_;
  std::array<std::shared_ptr<std::byte>, 2> memory_;
};

class RingLink::Poller {
 public:
  /// Whoever makes a descriptor ready that this waits for must then ring the doorbell.
  Poller(std::size_t links, Sleeper self) : questions_(links), self_(std::move(self)) {}

  void ask(std::size_t index, RingLink& link, int events) { questions_[index] = {&link, events}; }
  void wait(std::size_t count, int milliseconds, int descriptor);
  [[nodiscard]] int answer(std::size_t index) const { return questions_[index].answer; }
  [[nodiscard]] bool is_descriptor_ready() const { return is_descriptor_ready_; }

 private:
  struct Question {
    RingLink* link = nullptr;
    int events = 0;
    int answer = 0;
  };

  bool look(std::size_t count, int descriptor);

  std::vector<Question> questions_;
  Sleeper self_;
  bool is_descriptor_ready_ = false;
};

}  // namespace parlance::transport::sockets::shm
