#include "backends/network/models/event_queue.h"

#include <algorithm>
#include <utility>

namespace parlance::network {

void EventQueue::open(int index) {
  Bucket& bucket = buckets_[static_cast<std::size_t>(index)];
  filled_ |= std::uint64_t{1} << index;
  bucket.earliest = interpret::kNever;
  if (!spare_.empty()) {
    bucket.runs = std::move(spare_.back());
    spare_.pop_back();
  }
}

void EventQueue::push_now(std::uint32_t key) {
  if (taken_ == due_.size()) {
    due_.clear();
    taken_ = 0;
  }
  if (due_.empty() || due_.back() <= key) {
    due_.push_back(key);
    return;
  }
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
  std::erase_if(bucket.runs, [this](const Run& run) {
    if (run.time != now_) {
      runs_for(run.time).push_back(run);
    }
    return run.time != now_;
  });
  if (!std::ranges::is_sorted(bucket.runs, {}, &Run::first)) {
    std::ranges::sort(bucket.runs, {}, &Run::first);
  }
  for (const Run& run : bucket.runs) {
    for (std::uint32_t key = run.first; key != run.end; ++key) {
      due_.push_back(key);
    }
  }
  bucket.runs.clear();
  spare_.push_back(std::exchange(bucket.runs, {}));
  // Runs may overlap.
  if (!std::ranges::is_sorted(due_)) {
    std::ranges::sort(due_);
  }
}

}  // namespace parlance::network
