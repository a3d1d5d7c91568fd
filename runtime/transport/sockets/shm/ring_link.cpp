#include "runtime/transport/sockets/shm/ring_link.h"

#include <poll.h>

namespace parlance::transport::sockets::shm {
namespace {

/// Returns when `is_ready` or the time is up. A call that was meant for an earlier sleep does not end this one.
template <typename SetFlags, typename IsReady>
void sleep_until(const Sleeper& self, int milliseconds, SetFlags set_flags, IsReady is_ready) {
  const int limit = self.spins && milliseconds < 0 ? kPatienceMs : milliseconds;
  std::uint32_t seen = 0;
  do {
    seen = self.doorbell->rings();
    set_flags(1);
    std::atomic_thread_fence(std::memory_order_seq_cst);
  } while (!is_ready() && self.doorbell->wait(seen, limit) && !is_ready());
  set_flags(0);
}

}  // namespace

RingLink::RingLink(std::int32_t peer, SharedRing incoming, SharedRing outgoing, Sleeper self, Sleeper other)
    : reader_({incoming.memory.get(), incoming.bulk_bytes}),
      writer_({outgoing.memory.get(), outgoing.bulk_bytes}),
      other_(std::move(other)),
      self_(std::move(self)),
      peer_(peer),
      memory_{std::move(incoming.memory), std::move(outgoing.memory)} {}

Int RingLink::send_pieces(const std::byte* bytes, Int count) {
  Int sent = 0;
  while (sent < count && writer_.has_room()) {
    sent += writer_.put(bytes + sent, count - sent);
    wake_if(writer_.head().reader_sleeps);
  }
  return sent;
}

Int RingLink::take_pieces(std::byte* bytes, Int count) {
  Int got = 0;
  do {
    got += reader_.take(bytes + got, count - got, [this] { wake_writer(); });
  } while (got < count && reader_.has_bytes());
  return got;
}

void RingLink::wake_writer() { wake_if(reader_.head().writer_sleeps); }

void RingLink::wake(Flag& sleeps) const {
  // Acquiring the flag puts the sleeper's reading of its doorbell before this ring.
  if (sleeps.exchange(0, std::memory_order_acquire) != 0) {
    other_.doorbell->ring();
  }
}

int RingLink::ready_among(int events) {
  return ((events & POLLIN) != 0 && reader_.has_bytes() ? POLLIN : 0) |
         ((events & POLLOUT) != 0 && writer_.has_room() ? POLLOUT : 0);
}

void RingLink::set_flags(int events, std::uint32_t value) {
  if ((events & POLLIN) != 0) {
    reader_.head().reader_sleeps.store(value, std::memory_order_release);
  }
  if ((events & POLLOUT) != 0) {
    writer_.head().writer_sleeps.store(value, std::memory_order_release);
  }
}

bool RingLink::await_bytes() {
  sleep_until(
      self_, kPatienceMs, [this](std::uint32_t value) { set_flags(POLLIN, value); },
      [this] { return reader_.has_bytes(); });
  return reader_.has_bytes();
}

bool RingLink::Poller::look(std::size_t count, int descriptor) {
  pollfd polled{.fd = descriptor, .events = POLLIN};
  is_descriptor_ready_ = descriptor >= 0 && ::poll(&polled, 1, 0) > 0;
  bool is_any_ready = is_descriptor_ready_;
  for (std::size_t i = 0; i < count; ++i) {
    Question& question = questions_[i];
    question.answer = question.link->ready_among(question.events);
    is_any_ready = is_any_ready || question.answer != 0;
  }
  return is_any_ready;
}

void RingLink::Poller::wait(std::size_t count, int milliseconds, int descriptor) {
  if (look(count, descriptor) || milliseconds == 0) {
    return;
  }
  const auto set_flags = [&](std::uint32_t value) {
    for (std::size_t i = 0; i < count; ++i) {
      questions_[i].link->set_flags(questions_[i].events, value);
    }
  };
  sleep_until(self_, milliseconds, set_flags, [&] { return look(count, descriptor); });
}

}  // namespace parlance::transport::sockets::shm
