#include "runtime/transport/sockets/channels/mesh.h"

#include <poll.h>
#include <sched.h>

#include <algorithm>

#include "runtime/log/clock.h"
#include "runtime/transport/sockets/channels/framed_channel.h"
#include "runtime/transport/sockets/shm/ring_link.h"
#include "runtime/transport/sockets/socket_link.h"
#include "runtime/values/error.h"

namespace parlance::transport::sockets {
namespace {

/// How long a wait sees nothing move before it takes in everything. A task that cannot write is less patient: the
/// peer is likely to be writing too.
constexpr Int kPatienceNs = 1'000'000;
constexpr Int kPatienceOfWriterNs = 50'000;

/// Few enough that needless wariness costs much less than the stall that caused it.
constexpr Int kWaryWaits = 256;

/// Writes too, since what was read may call for an answer.
template <typename Link>
bool advance(Channel<Link>& channel, Reading reading) {
  const bool has_read = channel.read(reading);
  return (channel.wants_to_write() && channel.write()) || has_read;
}

}  // namespace

template <typename Link>
Mesh<Link>::Mesh(std::int32_t rank, Int tasks, std::map<std::int32_t, Connection<Link>> connections,
                 typename Link::Poller poller, Waiting waiting)
    : rank_(rank),
      waiting_(waiting),
      channels_(static_cast<std::size_t>(tasks)),
      bare_(channels_.size()),
      poller_(std::move(poller)),
      alignment_(2 * connections.size()),
      own_mail_(rank) {
  for (auto& [peer, connection] : connections) {
    const Int credit = std::clamp(kCreditOfTask / static_cast<Int>(connections.size()), kFirstCredit, kLargestCredit);
    const auto index = static_cast<std::size_t>(peer);
    if (connection.is_bare) {
      auto channel = std::make_unique<BareChannel<Link>>(std::move(connection.link), credit);
      bare_[index] = channel.get();
      channels_[index] = std::move(channel);
    } else {
      channels_[index] = std::make_unique<FramedChannel<Link>>(std::move(connection.link), credit);
    }
    peers_.push_back(peer);
    all_.push_back(channels_[index].get());
  }
  busy_.reserve(all_.size());
}

template <typename Link>
std::size_t Mesh<Link>::framed_count() const {
  return static_cast<std::size_t>(std::ranges::count_if(
      peers_, [&](std::int32_t peer) { return bare_[static_cast<std::size_t>(peer)] == nullptr; }));
}

template <typename Link>
void Mesh<Link>::refuse_peer(std::int32_t peer) {
  throw Error("internal error: no connection was made to task " + std::to_string(peer));
}

template <typename Link>
bool Mesh<Link>::drop_idle_channels() {
  std::erase_if(busy_, [](Channel<Link>* channel) {
    channel->is_listed = channel->wants_to_read() || channel->wants_to_write();
    return !channel->is_listed;
  });
  return busy_.empty();
}

template <typename Link>
void Mesh<Link>::require_work() {
  if (drop_idle_channels()) [[unlikely]] {
    throw Error("deadlock: this task waits for a message to or from itself, whose other half it has not posted");
  }
}

template <typename Link>
bool Mesh<Link>::is_writing() const {
  return std::ranges::any_of(busy_, &Channel<Link>::wants_to_write);
}

/// Returns whether any bytes moved.
template <typename Link>
[[gnu::always_inline]] inline bool Mesh<Link>::try_busy_channels() {
  if (busy_.size() > Link::kMostTriedInTurn) {
    return poll_channels(Attention::kRequests, 0);
  }
  bool has_moved = false;
  for (Channel<Link>* channel : busy_) {
    has_moved = advance(*channel, Reading::kWanted) || has_moved;
  }
  return has_moved;
}

template <typename Link>
void Mesh<Link>::poll_for_background() {
  advance_background();
  if (!drop_idle_channels()) {
    try_busy_channels();
    advance_background();
  }
}

template <typename Link>
typename Mesh<Link>::Attention Mesh<Link>::begin_wait() {
  has_taken_early_ = false;
  return wary_waits_ > 0 ? Attention::kEverything : Attention::kRequests;
}

// Wariness always lapses, so that one late peer does not change the rest of a measurement. If the stall then comes
// straight back, it lasts twice as long.
template <typename Link>
void Mesh<Link>::end_wait(bool has_lost_patience) {
  if (wary_waits_ > 0) [[unlikely]] {
    wary_until_ns_ = --wary_waits_ == 0 ? log::now_nanoseconds() : 0;
  } else if (has_lost_patience && has_taken_early_) [[unlikely]] {
    constexpr Int kLongestStallNs = Int{3'000'000} * kPatienceMs;
    const Int now = log::now_nanoseconds();
    const bool recurs = stalls_++ > 0 && now - wary_until_ns_ < kLongestStallNs + (wary_until_ns_ - wary_since_ns_) / 4;
    wary_waits_ = wariness_ = recurs ? 2 * wariness_ : kWaryWaits;
    wary_since_ns_ = now;
  }
}

template <typename Link>
void Mesh<Link>::spin_until(const Int& unfinished) {
  constexpr int kTriesPerReading = 16;
  Attention attention = begin_wait();
  bool has_lost_patience = false;
  Int idle_since = 0;
  int idle_tries = 0;
  while (unfinished != 0) {
    require_work();
    const bool has_moved = attention == Attention::kRequests ? try_busy_channels() : poll_channels(attention, 0);
    if (advance_background() || has_moved) {
      idle_tries = 0;
      idle_since = 0;
    } else if (++idle_tries == kTriesPerReading) {
      idle_tries = 0;
      const Int now = log::now_nanoseconds();
      idle_since = idle_since == 0 ? now : idle_since;
      if (attention == Attention::kRequests && now - idle_since > (is_writing() ? kPatienceOfWriterNs : kPatienceNs)) {
        has_lost_patience = !is_writing();
        attention = Attention::kEverything;
      }
      // Another job may have taken a core after all, and the peer may be waiting for this one.
      if (now - idle_since > kPatienceOfWriterNs) {
        ::sched_yield();
      }
    }
  }
  end_wait(has_lost_patience);
}

template <typename Link>
void Mesh<Link>::sleep_until(const Int& unfinished) {
  Attention attention = begin_wait();
  while (unfinished != 0) {
    require_work();
    if (attention == Attention::kEverything || is_writing()) {
      poll_channels(Attention::kEverything, -1);
    } else if (!(busy_.size() == 1 ? advance(*busy_[0], Reading::kPatient) : poll_channels(attention, kPatienceMs))) {
      attention = Attention::kEverything;
    }
    advance_background();
  }
  end_wait(attention == Attention::kEverything);
}

/// Returns whether any bytes moved.
template <typename Link>
bool Mesh<Link>::poll_channels(Attention attention, int milliseconds, int descriptor) {
  const bool takes_everything = attention == Attention::kEverything;
  const std::vector<Channel<Link>*>& channels = takes_everything ? all_ : busy_;
  const std::size_t count = channels.size();
  for (std::size_t i = 0; i < count; ++i) {
    Channel<Link>& channel = *channels[i];
    const int events = ((takes_everything && channel.has_room()) || channel.wants_to_read() ? POLLIN : 0) |
                       (channel.wants_to_write() ? POLLOUT : 0);
    poller_.ask(i, channel.link(), events);
  }
  poller_.wait(count, milliseconds, descriptor);
  bool has_moved = false;
  for (std::size_t i = 0; i < count; ++i) {
    Channel<Link>& channel = *channels[i];
    if (poller_.answer(i) == POLLOUT) {
      has_moved = channel.write() || has_moved;
    } else if (poller_.answer(i) != 0) {
      has_taken_early_ = has_taken_early_ || !channel.wants_to_read();
      has_moved = advance(channel, takes_everything ? Reading::kEverything : Reading::kWanted) || has_moved;
    }
  }
  return has_moved;
}

template <typename Link>
void Mesh<Link>::serve_until_readable(int descriptor) {
  do {
    poll_channels(Attention::kEverything, -1, descriptor);
    advance_background();
  } while (!poller_.is_descriptor_ready());
}

template <typename Link>
void Mesh<Link>::align_with_peers() {
  auto unfinished = static_cast<Int>(alignment_.size());
  std::byte nothing{};
  std::ranges::fill(alignment_, Request{.data = &nothing, .tag = kAlignmentTag, .unfinished = &unfinished});
  for (std::size_t i = 0; i < peers_.size(); ++i) {
    receive(peers_[i], alignment_[2 * i]);
    send(peers_[i], alignment_[2 * i + 1]);
  }
  const Int earlier_stalls = stalls_;
  complete(unfinished);
  // A peer that is ahead has begun to send, which says nothing about the program.
  stalls_ = earlier_stalls;
  wary_waits_ = 0;
}

template class Mesh<SocketLink>;
template class Mesh<shm::RingLink>;

}  // namespace parlance::transport::sockets
