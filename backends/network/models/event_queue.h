#pragma once

#include <array>
#include <bit>
#include <optional>
#include <vector>

#include "backends/interpret/network.h"

namespace parlance::network {

using interpret::Time;

/// Keys in the order of their times, and ascending within one time. Time goes back only when it is empty.
///
/// It is a radix heap: an event lies in the bucket of the highest bit in which its time differs from now. When a
/// million nodes act at one instant, as is usual, they move as a few runs, where a binary heap would miss the
/// cache.
class EventQueue {
 public:
  [[nodiscard]] Time now() const { return now_; }

  [[nodiscard]] Time next_time() const {
    return has_more_now() ? now_ : filled_ == 0 ? interpret::kNever : lowest_bucket().earliest;
  }

  void push(Time time, std::uint32_t key) {
    if (time == now_) {
      push_now(key);
      return;
    }
    std::vector<Run>& runs = runs_for(time);
    if (!runs.empty() && runs.back().time == time && runs.back().end == key) {
      ++runs.back().end;
    } else {
      // Member by member: a wider copy would wait for the stores that have just made it.
      Run& run = runs.emplace_back();
      run.time = time;
      run.first = key;
      run.end = key + 1;
    }
  }

  /// Moves `now` to `next_time`, of which there is one.
  std::uint32_t pop() {
    if (!has_more_now()) {
      move_on();
    }
    return added_now_.empty() || (taken_ < due_.size() && due_[taken_] < added_now_.front()) ? due_[taken_++]
                                                                                             : pop_added();
  }

  /// A guess at what will be popped that many turns later.
  [[nodiscard]] std::optional<std::uint32_t> coming_key(std::size_t turns) const {
    return taken_ + turns < due_.size() ? std::optional(due_[taken_ + turns]) : std::nullopt;
  }

  /// It is empty.
  void rewind() { now_ = 0; }

 private:
  /// Consecutive keys with one time.
  struct Run {
    Time time;
    std::uint32_t first;
    std::uint32_t end;
  };

  struct Bucket {
    Time earliest = 0;
    std::vector<Run> runs;
  };

  [[nodiscard]] bool has_more_now() const { return taken_ < due_.size() || !added_now_.empty(); }
  [[nodiscard]] const Bucket& lowest_bucket() const {
    return buckets_[static_cast<std::size_t>(std::countr_zero(filled_))];
  }

  /// Of the bucket for a time that is later than now.
  std::vector<Run>& runs_for(Time time) {
    const int index = 63 - std::countl_zero(static_cast<std::uint64_t>(time ^ now_));
    Bucket& bucket = buckets_[static_cast<std::size_t>(index)];
    if ((filled_ >> index & 1) == 0) {
      open(index);
    }
    bucket.earliest = std::min(bucket.earliest, time);
    return bucket.runs;
  }

  void open(int index);
  void push_now(std::uint32_t key);
  std::uint32_t pop_added();
  void move_on();

  Time now_ = 0;
  std::vector<std::uint32_t> due_;  ///< ascending
  std::size_t taken_ = 0;
  std::vector<std::uint32_t> added_now_;  ///< a heap
  std::uint64_t filled_ = 0;              ///< a bit for each bucket
  std::array<Bucket, 63> buckets_;
  std::vector<std::vector<Run>> spare_;  ///< so that not every bucket keeps room for all events
};

}  // namespace parlance::network
