#include "backends/interpret/schedule/mailboxes.h"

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

std::vector<Mailboxes::Index> Mailboxes::channels_of(const Box& box) const {
  std::vector<Index> heads;
  const auto add_chain = [&](Index head) {
    for (; head != kNone; head = nodes_[head].next_channel) {
      heads.push_back(head);
    }
  };
  add_chain(box.chain);
  for (const Index chain : tables_[box.table]) {
    add_chain(chain);
  }
  return heads;
}

void Mailboxes::spread(Box& box) {
  const std::vector<Index> heads = channels_of(box);
  if (box.table == 0) {
    box.table = static_cast<std::uint32_t>(tables_.size());
    box.chain = kNone;
    tables_.emplace_back();
  }
  tables_[box.table].assign(3 * heads.size(), kNone);
  for (const Index head : heads) {
    Index& chain = chain_for(box, nodes_[head].posting);
    nodes_[head].next_channel = chain;
    chain = head;
  }
}

void Mailboxes::for_each(const std::function<void(std::int32_t, const Posting&)>& visit) const {
  for (std::size_t receiver = 0; receiver < boxes_.size(); ++receiver) {
    for (const Index head : channels_of(boxes_[receiver])) {
      for (Index node = head; node != kNone; node = nodes_[node].next) {
        visit(static_cast<std::int32_t>(receiver), nodes_[node].posting);
      }
    }
  }
}

}  // namespace parlance::interpret
