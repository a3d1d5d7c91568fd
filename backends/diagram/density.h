#pragma once

#include <array>
#include <vector>

#include "backends/interpret/events.h"

namespace parlance::diagram {

/// Counts of events by group of tasks and span of time. Its memory is fixed: the spans double as the run goes on.
class Density {
 public:
  static constexpr Int kMostGroups = 32;
  static constexpr Int kMostSpans = 96;

  explicit Density(Int tasks) : group_size_(std::max<Int>(1, (tasks + kMostGroups - 1) / kMostGroups)) {}

  /// Both count from 0.
  void add(Int task, interpret::Time time);

  [[nodiscard]] Int group_size() const { return group_size_; }
  [[nodiscard]] interpret::Time span_length() const { return Int{1} << doublings_; }

  /// Up to the last that has an event.
  [[nodiscard]] const std::vector<std::array<Int, kMostGroups>>& spans() const { return spans_; }

 private:
  Int group_size_;
  int doublings_ = 0;
  std::vector<std::array<Int, kMostGroups>> spans_;
};

}  // namespace parlance::diagram
