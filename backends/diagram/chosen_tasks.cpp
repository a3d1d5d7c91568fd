#include "backends/diagram/chosen_tasks.h"

#include <algorithm>

namespace parlance::diagram {

ChosenTasks::ChosenTasks(std::vector<Range> ranges, Int tasks) {
  if (ranges.empty()) {
    ranges.emplace_back();
  }
  std::ranges::sort(ranges, {}, &Range::first);
  for (const Range range : ranges) {
    const Range fresh{std::max(range.first, runs_.empty() ? 0 : runs_.back().range.last + 1),
                      std::min(range.last, tasks - 1)};
    if (fresh.first <= fresh.last) {
      runs_.push_back({fresh, size_});
      size_ += fresh.last - fresh.first + 1;
    }
  }
}

std::optional<Int> ChosenTasks::rank_of(Int processor) const {
  const auto run = std::ranges::lower_bound(runs_, processor, {}, [](const Run& each) { return each.range.last; });
  if (run == runs_.end() || processor < run->range.first) {
    return std::nullopt;
  }
  return run->first_rank + processor - run->range.first;
}

Int ChosenTasks::at(Int rank) const {
  const Run& run = *std::prev(std::ranges::upper_bound(runs_, rank, {}, &Run::first_rank));
  return run.range.first + rank - run.first_rank;
}

}  // namespace parlance::diagram
