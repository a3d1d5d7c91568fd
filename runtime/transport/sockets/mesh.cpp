#include "runtime/transport/sockets/mesh.h"

#include <sched.h>

#include <algorithm>
#include <cerrno>

#include "runtime/log/clock.h"
#include "runtime/values/error.h"

namespace parlance::transport::sockets {
namespace {

using Reading = Channel::Reading;

/// Up to this many channels are tried in turn; for more, asking the kernel which are ready is quicker.
constexpr std::size_t kMostTriedInTurn = 4;

/// How long a wait sees nothing move before it takes in everything. A task that cannot write is less patient: the
/// peer is likely to be writing too.
constexpr Int kPatienceNs = 1'000'000;
constexpr Int kPatienceOfWriterNs = 50'000;
constexpr int kPatienceOfSleeperMs = 10;

/// Writes too, since what was read may call for an answer.
bool advance(Channel& channel, Reading reading) {
  const bool has_read = channel.read(reading);
  return (channel.wants_to_write() && channel.write()) || has_read;
}

}  // namespace

Mesh::Mesh(std::int32_t rank, Int tasks, std::map<std::int32_t, Descriptor> sockets, Waiting waiting)
    : rank_(rank),
      waiting_(waiting),
      channels_(static_cast<std::size_t>(tasks)),
      polled_(sockets.size() + 1),
      alignment_(2 * sockets.size()),
      own_mail_(rank) {
  for (auto& [peer, socket] : sockets) {
    const Int credit = std::clamp(kCreditOfTask / static_cast<Int>(sockets.size()), kFirstCredit, kLargestCredit);
    auto& channel = channels_[static_cast<std::size_t>(peer)];
    channel = std::make_unique<Channel>(std::move(socket), peer, credit);
    peers_.push_back(peer);
    all_.push_back(channel.get());
  }
  busy_.reserve(all_.size());
}

void Mesh::refuse_peer(std::int32_t peer) {
  throw Error("internal error: no connection was made to task " + std::to_string(peer));
}

void Mesh::drop_idle_channels() {
  std::erase_if(busy_, [](Channel* channel) {
    channel->is_listed = channel->wants_to_read() || channel->wants_to_write();
    return !channel->is_listed;
  });
}

void Mesh::require_a_peer() const {
  if (busy_.empty()) [[unlikely]] {
    throw Error("deadlock: this task waits for a message to or from itself, whose other half it has not posted");
  }
}

bool Mesh::is_writing() const { return std::ranges::any_of(busy_, &Channel::wants_to_write); }

void Mesh::spin_until(const Int& unfinished) {
  constexpr int kTriesPerReading = 16;
  Attention attention = Attention::kRequests;
  Int idle_since = 0;
  for (int idle_tries = 0; unfinished != 0;) {
    drop_idle_channels();
    require_a_peer();
    bool has_moved = false;
    if (attention == Attention::kRequests && busy_.size() <= kMostTriedInTurn) {
      for (Channel* channel : busy_) {
        has_moved = advance(*channel, Reading::kWanted) || has_moved;
      }
    } else {
      has_moved = poll_channels(attention, 0);
    }
    if (has_moved) {
      idle_tries = 0;
      idle_since = 0;
    } else if (++idle_tries == kTriesPerReading) {
      idle_tries = 0;
      const Int now = log::now_nanoseconds();
      idle_since = idle_since == 0 ? now : idle_since;
      if (now - idle_since > (is_writing() ? kPatienceOfWriterNs : kPatienceNs)) {
        attention = Attention::kEverything;
      }
      // Another job may have taken a core after all, and the peer may be waiting for this one.
      if (now - idle_since > kPatienceOfWriterNs) {
        ::sched_yield();
      }
    }
  }
}

void Mesh::sleep_until(const Int& unfinished) {
  Attention attention = Attention::kRequests;
  while (unfinished != 0) {
    drop_idle_channels();
    require_a_peer();
    if (attention == Attention::kEverything || is_writing()) {
      poll_channels(Attention::kEverything, -1);
    } else if (!(busy_.size() == 1 ? advance(*busy_[0], Reading::kPatient)
                                   : poll_channels(attention, kPatienceOfSleeperMs))) {
      attention = Attention::kEverything;
    }
  }
}

/// Returns whether any bytes moved. Whether `descriptor` is ready is left in the last of `polled_`.
bool Mesh::poll_channels(Attention attention, int milliseconds, int descriptor) {
  const bool takes_everything = attention == Attention::kEverything;
  const std::vector<Channel*>& channels = takes_everything ? all_ : busy_;
  const std::size_t count = channels.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Channel& channel = *channels[i];
    const int events =
        (takes_everything || channel.wants_to_read() ? POLLIN : 0) | (channel.wants_to_write() ? POLLOUT : 0);
    polled_[i] = {channel.socket(), static_cast<short>(events), 0};
  }
  polled_[count] = {descriptor, POLLIN, 0};
  if (::poll(polled_.data(), count + 1, milliseconds) < 0 && errno != EINTR) {
    fail_to("wait for the other tasks");
  }
  bool has_moved = false;
  for (std::size_t i = 0; i < count; ++i) {
    Channel& channel = *channels[i];
    if (polled_[i].revents == POLLOUT) {
      has_moved = channel.write() || has_moved;
    } else if (polled_[i].revents != 0) {
      has_moved = advance(channel, takes_everything ? Reading::kEverything : Reading::kWanted) || has_moved;
    }
  }
  return has_moved;
}

void Mesh::serve_until_readable(int descriptor) {
  do {
    poll_channels(Attention::kEverything, -1, descriptor);
  } while (polled_.back().revents == 0);
}

void Mesh::align_with_peers() {
  auto unfinished = static_cast<Int>(alignment_.size());
  std::byte nothing{};
  std::ranges::fill(alignment_, Request{.data = &nothing, .tag = kAlignmentTag, .unfinished = &unfinished});
  for (std::size_t i = 0; i < peers_.size(); ++i) {
    receive(peers_[i], alignment_[2 * i]);
    send(peers_[i], alignment_[2 * i + 1]);
  }
  complete(unfinished);
}

}  // namespace parlance::transport::sockets
