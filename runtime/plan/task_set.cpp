#include "runtime/plan/task_set.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace parlance::plan {
namespace {

using Interval = TaskSet::Interval;
using Wide = __int128;

std::pair<Int, Int> as_pair(const Interval& interval) { return {interval.begin, interval.end}; }

/// Appends the part of a run that lies in 0..num_tasks-1, without walking the rest.
void clip(const values::Ranges::Run& run, Int num_tasks, std::vector<Interval>& pieces) {
  const Wide last = run.first + Wide{run.step} * (run.count - 1);
  Wide low = std::min<Wide>(run.first, last);
  const Wide high = std::min<Wide>(std::max<Wide>(run.first, last), num_tasks - 1);
  const Wide stride = std::max<Wide>(1, run.step < 0 ? -Wide{run.step} : run.step);
  if (low < 0) {
    low += (stride - 1 - low) / stride * stride;
  }
  if (stride == 1 && low <= high) {
    pieces.push_back({static_cast<Int>(low), static_cast<Int>(high + 1)});
    return;
  }
  for (; low <= high; low += stride) {
    pieces.push_back({static_cast<Int>(low), static_cast<Int>(low + 1)});
  }
}

TaskSet joined(std::vector<Interval>& pieces) {
  if (!std::ranges::is_sorted(pieces, {}, &Interval::begin)) {
    std::ranges::sort(pieces, {}, &Interval::begin);
  }
  TaskSet set;
  for (const Interval& piece : pieces) {
    set.append(piece);
  }
  return set;
}

}  // namespace

TaskSet::TaskSet() = default;
TaskSet::TaskSet(const TaskSet& other) = default;
TaskSet& TaskSet::operator=(const TaskSet& other) = default;
TaskSet::~TaskSet() = default;

TaskSet TaskSet::all(Int num_tasks) {
  TaskSet set;
  set.append({0, num_tasks});
  return set;
}

TaskSet TaskSet::all_but(Int task, Int num_tasks) {
  TaskSet set;
  set.append({0, task});
  set.append({task + 1, num_tasks});
  return set;
}

TaskSet TaskSet::only(Int task, Int num_tasks) {
  TaskSet set;
  if (task >= 0 && task < num_tasks) {
    set.append(task);
  }
  return set;
}

TaskSet TaskSet::listed(const values::Ranges& ranges, Int num_tasks) {
  std::vector<Interval> pieces;
  values::Ranges::Run run{};
  for (values::Ranges::Runs runs(ranges); runs.next(run);) {
    clip(run, num_tasks, pieces);
  }
  return joined(pieces);
}

void TaskSet::append(Int task) { append({task, task + 1}); }

void TaskSet::append(Interval interval) {
  if (interval.begin >= interval.end) {
    return;
  }
  if (intervals_.empty() || interval.begin > intervals_.back().end) {
    intervals_.push_back(interval);
    size_ += interval.end - interval.begin;
  } else if (interval.end > intervals_.back().end) {
    size_ += interval.end - intervals_.back().end;
    intervals_.back().end = interval.end;
  }
}

void TaskSet::unite(const TaskSet& other) {
  if (other.empty() || (other.size() == 1 && contains(other.lowest()))) {
    return;
  }
  if (empty() || other.lowest() >= intervals_.back().begin) {
    for (const Interval& interval : other.intervals()) {
      append(interval);
    }
    return;
  }
  std::vector<Interval> pieces(intervals_.size() + other.intervals_.size());
  std::ranges::merge(intervals(), other.intervals(), pieces.begin(), {}, &Interval::begin, &Interval::begin);
  *this = joined(pieces);
}

bool TaskSet::contains(Int task) const {
  const Interval* found = std::ranges::upper_bound(intervals_, task, {}, &Interval::end);
  return found != intervals_.end() && found->begin <= task;
}

bool TaskSet::operator==(const TaskSet& other) const {
  return std::ranges::equal(intervals(), other.intervals(), {}, as_pair, as_pair);
}

bool TaskSet::operator<(const TaskSet& other) const {
  return std::ranges::lexicographical_compare(intervals(), other.intervals(), {}, as_pair, as_pair);
}

}  // namespace parlance::plan
