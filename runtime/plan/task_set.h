#pragma once

#include "runtime/values/kinds.h"
#include "runtime/values/ranges.h"
#include "runtime/values/small_list.h"

namespace parlance::plan {

/// Task or processor numbers in ascending order, kept as intervals so that "everybody" costs nothing.
class TaskSet {
 public:
  /// From `begin` up to but not including `end`.
  struct Interval {
    Int begin;
    Int end;
  };

  struct End {};

  class Iterator {
   public:
    Iterator(const Interval* first, const Interval* last)
        : at_(first), last_(last), task_(first == last ? 0 : first->begin) {}
    Int operator*() const { return task_; }
    bool operator!=(End /*end*/) const { return at_ != last_; }
    void operator++() {
      if (++task_ == at_->end) {
        ++at_;
        task_ = at_ != last_ ? at_->begin : 0;
      }
    }

   private:
    const Interval* at_;
    const Interval* last_;
    Int task_;
  };

  TaskSet();
  TaskSet(const TaskSet& other);
  TaskSet& operator=(const TaskSet& other);
  ~TaskSet();

  static TaskSet all(Int num_tasks);
  static TaskSet all_but(Int task, Int num_tasks);

  /// Those of the values that are tasks.
  static TaskSet only(Int task, Int num_tasks);
  static TaskSet listed(const values::Ranges& ranges, Int num_tasks);

  /// What is appended must not start before the last interval does.
  void append(Int task);
  void append(Interval interval);
  void unite(const TaskSet& other);

  [[nodiscard]] bool contains(Int task) const;
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Int size() const { return size_; }
  [[nodiscard]] Int lowest() const { return intervals_[0].begin; }
  [[nodiscard]] std::span<const Interval> intervals() const { return {intervals_.begin(), intervals_.size()}; }
  [[nodiscard]] Iterator begin() const { return {intervals_.begin(), intervals_.end()}; }
  [[nodiscard]] End end() const { return {}; }

  bool operator==(const TaskSet& other) const;

  /// Some total order, the same on every processor.
  bool operator<(const TaskSet& other) const;

 private:
  values::SmallList<Interval, 2> intervals_;
  Int size_ = 0;
};

}  // namespace parlance::plan
