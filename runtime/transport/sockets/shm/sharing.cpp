#include "runtime/transport/sockets/shm/sharing.h"

#include <bit>
#include <exception>

#include "runtime/log/system_facts.h"
#include "runtime/transport/sockets/shm/handover.h"
#include "runtime/transport/sockets/shm/segment.h"
#include "runtime/values/arithmetic.h"
#include "runtime/values/error.h"

namespace parlance::transport::sockets::shm {
namespace {

/// Rings shrink to keep a task's bulk areas within this, as far as they can.
constexpr std::size_t kBulkOfTask = 4 << 20;

/// Tasks that share cores may be many, and would not gain from more.
constexpr std::uint32_t kLargestBulkInCrowd = 256 << 10;

/// What a task tells a peer about its segment.
struct Card {
  std::uint64_t offset = 0;  ///< of the ring from that peer
  std::uint32_t bulk_bytes = 0;
  std::uint32_t spins = 0;
};

std::size_t in_whole_pages(std::size_t bytes) {
  const auto page = static_cast<std::size_t>(values::page_size());
  return (bytes + page - 1) / page * page;
}

std::uint32_t bulk_bytes_for(std::size_t peers, bool has_own_core) {
  const auto share = static_cast<std::uint32_t>(kBulkOfTask / std::max<std::size_t>(peers, 1));
  const bool may_be_large = has_own_core && largest_segment() >= 2 * kBulkOfTask;
  return std::clamp(std::bit_floor(share), Ring::kSmallestBulk,
                    may_be_large ? Ring::kLargestBulk : kLargestBulkInCrowd);
}

std::shared_ptr<Doorbell> doorbell_at(const Mapping& start) {
  return {start, reinterpret_cast<Doorbell*>(start.get())};
}

class Sharer {
 public:
  Sharer(Control& control, std::map<std::int32_t, PeerSocket> sockets, const Means& means)
      : control_(control),
        means_(means),
        sockets_(std::move(sockets)),
        bulk_bytes_(bulk_bytes_for(sockets_.size(), means.has_own_core)) {
    sharing_.self.spins = means.waiting == Waiting::kSpin;
    sharing_.bytes = static_cast<Int>(offset_of_ring(sockets_.size()));
  }

  std::optional<Sharing> share() {
    auto total = static_cast<std::uint64_t>(sharing_.bytes + means_.buffer_bytes);
    control_.sum({&total, 1});
    if (!control_.works_everywhere([&] { check_memory(static_cast<Int>(total)); }) ||
        !control_.works_everywhere([&] { make_own_segment(); }) ||
        !control_.works_everywhere([&] { trade_with_peers(); })) {
      return std::nullopt;
    }
    for (auto& [peer, connection] : sockets_) {
      control_.watch(std::move(connection.socket), peer);
    }
    return std::move(sharing_);
  }

 private:
  [[nodiscard]] std::size_t offset_of_ring(std::size_t index) const {
    return in_whole_pages(sizeof(Doorbell)) + index * in_whole_pages(Ring::bytes_for(bulk_bytes_));
  }

  /// The kernel would grant more than it has, and kill a task without a word.
  void check_memory(Int total) const {
    if (total > means_.available_bytes) {
      throw Error("not enough memory: the tasks on " + log::host_name() + " need " + std::to_string(total) +
                  " bytes for buffers and shared rings, and " + std::to_string(means_.available_bytes) +
                  " are available; use fewer tasks or --transport unix");
    }
  }

  void make_own_segment() {
    segment_ = make_segment(static_cast<std::size_t>(sharing_.bytes));
    own_ = map_segment(segment_, 0, static_cast<std::size_t>(sharing_.bytes));
    sharing_.self.doorbell = doorbell_at(own_);
  }

  // All tasks take their peers in rising order, so no wait is circular. None is left waiting after a failure.
  void trade_with_peers() {
    std::exception_ptr failure;
    std::size_t index = 0;
    for (const auto& [peer, connection] : sockets_) {
      const std::size_t offset = offset_of_ring(index++);
      Card card{offset, bulk_bytes_, sharing_.self.spins ? 1U : 0U};
      trade_bytes(connection.socket, peer, std::as_writable_bytes(std::span(&card, 1)));
      const Descriptor theirs = trade_descriptors(connection.socket, peer, segment_);
      try {
        sharing_.by_peer.emplace(peer, Connection<RingLink>{link_to(peer, offset, theirs, card), connection.is_bare});
      } catch (const Error&) {
        failure = failure ? failure : std::current_exception();
      }
    }
    if (failure) {
      std::rethrow_exception(failure);
    }
  }

  [[nodiscard]] RingLink link_to(std::int32_t peer, std::size_t own_offset, const Descriptor& theirs,
                                 const Card& card) const {
    if (!theirs.is_open()) {
      throw Error("the shared memory of task " + std::to_string(peer) + " could not be received");
    }
    return {peer,
            {Mapping(own_, own_.get() + own_offset), bulk_bytes_},
            {map_segment(theirs, card.offset, Ring::bytes_for(card.bulk_bytes)), card.bulk_bytes},
            sharing_.self,
            {doorbell_at(map_segment(theirs, 0, sizeof(Doorbell))), card.spins != 0}};
  }

  Control& control_;
  Means means_;
  std::map<std::int32_t, PeerSocket> sockets_;
  std::uint32_t bulk_bytes_;
  Descriptor segment_;
  Mapping own_;
  Sharing sharing_;
};

}  // namespace

std::optional<Sharing> share_memory(Control& control, std::map<std::int32_t, PeerSocket> sockets, const Means& means) {
  return Sharer(control, std::move(sockets), means).share();
}

}  // namespace parlance::transport::sockets::shm
