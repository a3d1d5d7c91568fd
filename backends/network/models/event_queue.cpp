#include "backends/network/models/event_queue.h"

#include <algorithm>
#include <utility>

namespace parlance::network {

void EventQueue::open(int index) {
  Bucket& bucket = buckets_[static_cast<std::size_t>(index)];
  filled_ |= std::uint64_t{1} << index;
  bucket.earliest = interpret::kNever;
  if (!spare_.empty()) {
    bucket.events = std::move(spare_.back());
    spare_.pop_back();
  }
}

void EventQueue::push_now(std::uint32_t key) {
  added_now_.push_back(key);
  std::ranges::push_heap(added_now_, std::greater());
}

std::uint32_t EventQueue::pop_added() {
  std::ranges::pop_heap(added_now_, std::greater());
  const std::uint32_t key = added_now_.back();
  added_now_.pop_back();
  return key;
}

void EventQueue::move_on() {
  Bucket& bucket = buckets_[static_cast<std::size_t>(std::countr_zero(filled_))];
  filled_ &= filled_ - 1;
  now_ = bucket.earliest;
  due_.clear();
  taken_ = 0;
  for (const Event& event : bucket.events) {
    event.time == now_ ? due_.push_back(event.key) : push(event.time, event.key);
  }
  bucket.events.clear();
  spare_.push_back(std::exchange(bucket.events, {}));
  if (!std::ranges::is_sorted(due_)) {
    std::ranges::sort(due_);
  }
}

}  // namespace parlance::network
