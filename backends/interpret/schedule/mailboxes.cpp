#include "backends/interpret/schedule/mailboxes.h"

#include <algorithm>
#include <utility>

#include "runtime/values/error.h"

namespace parlance::interpret {

Mailboxes::Mailboxes(Int processors, const Budget& budget)
    : budget_(budget), boxes_(static_cast<std::size_t>(processors)), nodes_(1), tables_(1) {}

void Mailboxes::grow() {
  constexpr std::size_t kStep = 1024;
  const std::size_t size = nodes_.size();
  if (size + kStep > nodes_.capacity()) {
    // While the array moves, it is held twice.
    budget_.require(2 * static_cast<double>(size * sizeof(Node)), "the messages in flight");
  }
  if (size + kStep > UINT32_MAX) {
    throw Error("more than 2^32 messages are in flight at once");
  }
  nodes_.resize(size + kStep);
  for (std::size_t index = nodes_.size(); index-- > size;) {
    nodes_[index].next = free_;
    free_ = static_cast<Index>(index);
  }
}

Mailboxes::Index& Mailboxes::chain_for(const Overflow& overflow, const Posting& posting) {
  std::vector<Index>& table = tables_[overflow.table];
  return table[(std::uint64_t{hash_of(posting)} * table.size()) >> 32];
}

Mailboxes::Index* Mailboxes::find_chained(const Overflow& overflow, const Posting& posting) {
  Index* link = &chain_for(overflow, posting);
  while (*link != kNone && !is_channel_of(posting, *link)) {
    link = &nodes_[*link].next_channel;
  }
  return *link != kNone ? link : nullptr;
}

void Mailboxes::add_chained(std::int32_t receiver, const Posting& posting) {
  overflows_.resize(boxes_.size());
  Overflow& overflow = overflow_of(receiver);
  const auto chain = [&](Index head) {
    nodes_[head].next_channel = std::exchange(chain_for(overflow, nodes_[head].posting), head);
  };
  if (overflow.table == 0) {
    overflow.table = static_cast<std::uint32_t>(tables_.size());
    tables_.emplace_back();
  }
  if (++overflow.chained > tables_[overflow.table].size()) {
    const std::vector<Index> heads = chained_channels_of(overflow);
    tables_[overflow.table].assign(3 * heads.size() + 16, kNone);
    std::ranges::for_each(heads, chain);
  }
  chain(allocate(posting));
}

std::vector<Mailboxes::Index> Mailboxes::chained_channels_of(const Overflow& overflow) const {
  std::vector<Index> heads;
  for (Index head : tables_[overflow.table]) {
    for (; head != kNone; head = nodes_[head].next_channel) {
      heads.push_back(head);
    }
  }
  return heads;
}

void Mailboxes::for_each(const std::function<void(std::int32_t, const Posting&)>& visit) const {
  for (std::size_t receiver = 0; receiver < boxes_.size(); ++receiver) {
    const auto visit_channel = [&](Index node) {
      for (; node != kNone; node = nodes_[node].next) {
        visit(static_cast<std::int32_t>(receiver), nodes_[node].posting);
      }
    };
    std::ranges::for_each(boxes_[receiver].slots, visit_channel);
    if (!overflows_.empty()) {
      std::ranges::for_each(chained_channels_of(overflows_[receiver]), visit_channel);
    }
  }
}

}  // namespace parlance::interpret
