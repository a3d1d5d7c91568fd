#pragma once

#include <array>
#include <bit>
#include <functional>
#include <vector>

#include "backends/interpret/budget.h"
#include "backends/interpret/events.h"

namespace parlance::interpret {

/// A send or a receive that has not met its counterpart.
struct Posting {
  enum Flags : std::uint8_t {
    kIsSend = 1,
    kBlocks = 2,   ///< its processor waits for the match right there
    kAwaited = 4,  ///< its processor's next AWAIT that covers its name waits for the match
    kInShare = 8,  ///< a step of a pending collective waits for the match
  };

  /// A program has fewer names than bytes.
  static constexpr std::uint32_t kLargestOwner = (1 << 24) - 1;

  std::int32_t sender = 0;
  std::int32_t tag = 0;
  SiteId site = 0;
  std::uint32_t flags : 8 = 0;
  std::uint32_t owner : 24 = 0;  ///< its name or its share
  Int size = 0;
  Time arrival = 0;  ///< of a send in ticks; on a machine, a send's flight, and when a receive was posted
};

/// Matches sends with receives by (sender, receiver, tag), in posting order. Only what is unmatched takes memory.
class Mailboxes {
 public:
  struct Match {
    [[nodiscard]] bool found() const { return other != nullptr; }

    bool emptied = false;            ///< it was the last of its channel
    std::uint32_t queued = 0;        ///< if none was found: how many now wait in the channel
    const Posting* other = nullptr;  ///< lasts until the next posting
  };

  Mailboxes(Int processors, const Budget& budget);

  /// Takes the oldest counterpart, or else keeps the posting.
  Match post(std::int32_t receiver, const Posting& posting) {
    Box& box = boxes_[static_cast<std::size_t>(receiver)];
    const std::uint64_t mark = hash_of(posting) >> 25 | 0x80;
    for (std::uint64_t hits = zero_bytes_of(box.marks ^ (mark * kEachByte)); hits != 0; hits &= hits - 1) {
      const int slot = std::countr_zero(hits) / 8;
      if (Index& head = box.slots[static_cast<std::size_t>(slot)]; is_channel_of(posting, head)) {
        const Match match = meet(head, posting);
        box.marks &= match.emptied ? ~(std::uint64_t{0xFF} << (8 * slot)) : ~std::uint64_t{0};
        return match;
      }
    }
    if (!overflows_.empty() && overflow_of(receiver).chained > 0) [[unlikely]] {
      if (Index* const head = find_chained(overflow_of(receiver), posting)) {
        const Match match = meet(*head, posting);
        overflow_of(receiver).chained -= match.emptied ? 1 : 0;
        return match;
      }
    }
    if (const std::uint64_t free_slots = zero_bytes_of(box.marks); free_slots != 0) [[likely]] {
      const int slot = std::countr_zero(free_slots) / 8;
      box.slots[static_cast<std::size_t>(slot)] = allocate(posting);
      box.marks |= mark << (8 * slot);
    } else {
      add_chained(receiver, posting);
    }
    return {.queued = 1};
  }

  /// Each channel's postings in order.
  void for_each(const std::function<void(std::int32_t receiver, const Posting&)>& visit) const;
  [[nodiscard]] bool empty() const { return in_use_ == 0; }

 private:
  using Index = std::uint32_t;
  static constexpr Index kNone = 0;

  static constexpr std::uint64_t kEachByte = 0x0101010101010101;

  /// A channel is a queue of nodes. The last three members mean something only in its first.
  struct Node {
    Posting posting;
    Index next = kNone;
    Index next_channel = kNone;
    Index last = kNone;
    std::uint32_t length = 0;
  };

  /// A receiver's channels. Eight are found by a byte of their hash, without a visit to the others' nodes, each of
  /// which would miss the cache.
  struct Box {
    std::uint64_t marks = 0;  ///< a byte for each slot; 0 if it is free
    std::array<Index, 8> slots{};
  };

  /// The rest are in the chains of a hash table.
  struct Overflow {
    std::uint32_t chained = 0;
    std::uint32_t table = 0;  ///< 0 if it has none
  };

  static std::uint32_t hash_of(const Posting& posting) {
    return (static_cast<std::uint32_t>(posting.sender) + static_cast<std::uint32_t>(posting.tag) * 0x85EBCA6BU) *
           0x9E3779B1U;
  }

  /// The top bit of each byte that is 0.
  static std::uint64_t zero_bytes_of(std::uint64_t bytes) {
    constexpr std::uint64_t kLowBits = 0x7F * kEachByte;
    return ~(((bytes & kLowBits) + kLowBits) | bytes | kLowBits);
  }

  [[nodiscard]] bool is_channel_of(const Posting& posting, Index head) const {
    return nodes_[head].posting.sender == posting.sender && nodes_[head].posting.tag == posting.tag;
  }

  Match meet(Index& head, const Posting& posting) {
    const bool is_counterpart = ((nodes_[head].posting.flags ^ posting.flags) & Posting::kIsSend) != 0;
    return is_counterpart ? take_head(head) : Match{.queued = append(head, posting)};
  }

  Index allocate(const Posting& posting) {
    if (free_ == kNone) [[unlikely]] {
      grow();
    }
    const Index index = free_;
    free_ = nodes_[index].next;
    // Member by member: a wider copy would wait for the stores that have just made the posting.
    nodes_[index] = {
        {posting.sender, posting.tag, posting.site, posting.flags, posting.owner, posting.size, posting.arrival},
        kNone,
        kNone,
        index,
        1};
    ++in_use_;
    return index;
  }

  std::uint32_t append(Index head, const Posting& posting) {
    const Index node = allocate(posting);
    nodes_[nodes_[head].last].next = node;
    nodes_[head].last = node;
    return ++nodes_[head].length;
  }

  Match take_head(Index& link) {
    const Index index = link;
    Node& head = nodes_[index];
    const bool empties = head.next == kNone;
    if (empties) {
      link = head.next_channel;
    } else {
      link = head.next;
      Node& second = nodes_[head.next];
      second.next_channel = head.next_channel;
      second.last = head.last;
      second.length = head.length - 1;
    }
    head.next = free_;
    free_ = index;
    --in_use_;
    return {.emptied = empties, .other = &head.posting};
  }

  void grow();
  Overflow& overflow_of(std::int32_t receiver) { return overflows_[static_cast<std::size_t>(receiver)]; }
  Index& chain_for(const Overflow& overflow, const Posting& posting);
  Index* find_chained(const Overflow& overflow, const Posting& posting);
  void add_chained(std::int32_t receiver, const Posting& posting);
  [[nodiscard]] std::vector<Index> chained_channels_of(const Overflow& overflow) const;

  const Budget& budget_;
  std::vector<Box> boxes_;
  std::vector<Overflow> overflows_;         ///< empty until one box is full
  std::vector<Node> nodes_;                 ///< the first is not used
  std::vector<std::vector<Index>> tables_;  ///< likewise
  Index free_ = kNone;
  std::size_t in_use_ = 0;
};

}  // namespace parlance::interpret
