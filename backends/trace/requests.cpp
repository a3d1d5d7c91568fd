#include "backends/trace/requests.h"

#include <algorithm>
#include <utility>

namespace parlance::trace {

PendingRequests::PendingRequests(Int tasks, const std::filesystem::path& folder, std::size_t most_held)
    : most_held_(most_held), file_(folder), queues_(static_cast<std::size_t>(tasks)) {}

void PendingRequests::add(Int processor, const Request& request) {
  if (first_free_ == kNone && held_.size() == most_held_) {
    spill();
  }
  if (first_free_ == kNone) {
    first_free_ = static_cast<std::uint32_t>(held_.size());
    held_.emplace_back();
  }
  const std::uint32_t place = std::exchange(first_free_, held_[first_free_].next);
  held_[place] = {request};
  Queue& queue = queues_[static_cast<std::size_t>(processor)];
  (queue.first == kNone ? queue.first : held_[queue.last].next) = place;
  queue.last = place;
  ++queue.count;
}

void PendingRequests::spill() {
  constexpr std::size_t kBytesInWrite = 1 << 18;
  std::vector<std::byte> bytes;
  const auto append = [&](const auto& value) {
    const auto added = std::as_bytes(std::span(&value, 1));
    bytes.insert(bytes.end(), added.begin(), added.end());
    if (bytes.size() >= kBytesInWrite) {
      file_.append(bytes);
      bytes.clear();
    }
  };
  for (Queue& queue : queues_) {
    Block block{.previous = queue.last_block};
    for (std::uint32_t at = queue.first; at != kNone; at = held_[at].next) {
      ++block.count;
    }
    if (block.count > 0) {
      append(block);
      queue.last_block = file_.size() + bytes.size();
    }
    for (; queue.first != kNone; queue.first = held_[queue.first].next) {
      append(held_[queue.first].request);
    }
  }
  file_.append(bytes);
  held_.clear();
}

void PendingRequests::for_each(Int processor, const Visitor& visit) const {
  const Queue& queue = queues_[static_cast<std::size_t>(processor)];
  std::vector<std::pair<std::uint64_t, std::uint64_t>> stretches;
  for (Block block{.previous = queue.last_block}; block.previous != 0;) {
    const std::uint64_t begin = block.previous;
    file_.read(begin - sizeof(Block), std::as_writable_bytes(std::span(&block, 1)));
    stretches.emplace_back(begin, block.count);
  }
  Int index = 0;
  std::vector<Request> requests;
  for (; !stretches.empty(); stretches.pop_back()) {
    requests.resize(stretches.back().second);
    file_.read(stretches.back().first, std::as_writable_bytes(std::span(requests)));
    std::ranges::for_each(requests, [&](const Request& request) { visit(request, index++); });
  }
  for (std::uint32_t at = queue.first; at != kNone; at = held_[at].next) {
    visit(held_[at].request, index++);
  }
}

void PendingRequests::clear(Int processor) {
  const Queue queue = std::exchange(queues_[static_cast<std::size_t>(processor)], {});
  if (queue.first != kNone) {
    held_[queue.last].next = std::exchange(first_free_, queue.first);
  }
}

}  // namespace parlance::trace
