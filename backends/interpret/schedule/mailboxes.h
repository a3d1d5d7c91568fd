#pragma once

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
    kAwaited = 4,  ///< its processor's next AWAIT waits for the match
  };

  std::int32_t sender = 0;
  std::int32_t tag = 0;
  SiteId site = 0;
  std::uint8_t flags = 0;
  Int size = 0;
  Time arrival = 0;  ///< of a send
};

/// Matches sends with receives by (sender, receiver, tag), in posting order. Only what is unmatched takes memory.
class Mailboxes {
 public:
  struct Match {
    bool found = false;
    bool emptied = false;      ///< it was the last of its channel
    std::uint32_t queued = 0;  ///< if none was found: how many now wait in the channel
    Posting other;
  };

  Mailboxes(Int processors, const Budget& budget);

  /// Takes the oldest counterpart, or else keeps the posting.
  Match post(std::int32_t receiver, const Posting& posting) {
    Box& box = boxes_[static_cast<std::size_t>(receiver)];
    Index* link = &chain_for(box, posting);
    while (*link != kNone &&
           (nodes_[*link].posting.sender != posting.sender || nodes_[*link].posting.tag != posting.tag)) {
      link = &nodes_[*link].next_channel;
    }
    const Index head = *link;
    if (head == kNone) {
      open_channel(box, posting);
      return {.queued = 1};
    }
    if (((nodes_[head].posting.flags ^ posting.flags) & Posting::kIsSend) == 0) {
      return {.queued = append(head, posting)};
    }
    return take_head(box, *link);
  }

  /// Each channel's postings in order.
  void for_each(const std::function<void(std::int32_t receiver, const Posting&)>& visit) const;
  [[nodiscard]] bool empty() const { return in_use_ == 0; }

 private:
  using Index = std::uint32_t;
  static constexpr Index kNone = 0;

  /// A receiver with more channels than this has a hash table instead of one chain.
  static constexpr std::uint32_t kLongestChain = 16;

  /// A channel is a queue of nodes. The last three members mean something only in its first.
  struct Node {
    Posting posting;
    Index next = kNone;
    Index next_channel = kNone;
    Index last = kNone;
    std::uint32_t length = 0;
  };

  struct Box {
    Index chain = kNone;
    std::uint32_t channels = 0;
    std::uint32_t table = 0;  ///< 0 if it has none
  };

  Index& chain_for(Box& box, const Posting& posting) {
    if (box.table == 0) [[likely]] {
      return box.chain;
    }
    std::vector<Index>& table = tables_[box.table];
    const auto key = static_cast<std::uint32_t>(posting.sender) + static_cast<std::uint32_t>(posting.tag) * 0x85EBCA6BU;
    return table[(std::uint64_t{key * 0x9E3779B1U} * table.size()) >> 32];
  }

  Index allocate(const Posting& posting) {
    if (free_ == kNone) [[unlikely]] {
      grow();
    }
    const Index index = free_;
    free_ = nodes_[index].next;
    nodes_[index] = {posting, kNone, kNone, index, 1};
    ++in_use_;
    return index;
  }

  void open_channel(Box& box, const Posting& posting) {
    const Index node = allocate(posting);
    Index& chain = chain_for(box, posting);
    nodes_[node].next_channel = chain;
    chain = node;
    if (++box.channels > kLongestChain && box.channels > tables_[box.table].size()) [[unlikely]] {
      spread(box);
    }
  }

  std::uint32_t append(Index head, const Posting& posting) {
    const Index node = allocate(posting);
    nodes_[nodes_[head].last].next = node;
    nodes_[head].last = node;
    return ++nodes_[head].length;
  }

  Match take_head(Box& box, Index& link) {
    const Index index = link;
    Node& head = nodes_[index];
    const bool empties = head.next == kNone;
    if (empties) {
      link = head.next_channel;
      --box.channels;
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
    return {.found = true, .emptied = empties, .other = head.posting};
  }

  void grow();
  void spread(Box& box);
  [[nodiscard]] std::vector<Index> channels_of(const Box& box) const;

  const Budget& budget_;
  std::vector<Box> boxes_;
  std::vector<Node> nodes_;                 ///< the first is not used
  std::vector<std::vector<Index>> tables_;  ///< likewise
  Index free_ = kNone;
  std::size_t in_use_ = 0;
};

}  // namespace parlance::interpret
