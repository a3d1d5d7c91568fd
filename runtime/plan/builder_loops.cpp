#include <algorithm>
#include <string>

#include "runtime/plan/builder.h"
#include "runtime/values/text.h"

namespace parlance::plan {

Carried Builder::carried() const {
  return {.private_draws = private_random_.draws(),
          .shared_draws = shared_random_.draws(),
          .unique_bytes = buffers_.unique_bytes(),
          .pending = pending_.total(),
          .pending_digest = pending_.digest(),
          .mapping = mapping_};
}

void Builder::begin_repeat(const Repetitions& repetitions) {
  const bool warms_up = repetitions.warmups > 0 || repetitions.synchronize;
  if (warms_up) {
    add(Mark::kBeginWarmup);
    ++warmup_depth_;
  }
  loops_.push_back({site_, repetitions, warms_up, {site_, warms_up ? repetitions.warmups : repetitions.count}});
}

bool Builder::next_iteration() {
  CountedLoop& loop = loops_.back();
  at(loop.site);
  while (!loop.phase.advance(carried(), buffers_.digest(), {recorder_, needs_.traffic, ledger_})) {
    if (!loop.warming_up) {
      loops_.pop_back();
      return false;
    }
    if (loop.repetitions.synchronize) {
      synchronize(TaskSet::all(num_tasks()), false, kUnnamed);
    }
    add(Mark::kEndWarmup);
    --warmup_depth_;
    loop.warming_up = false;
    loop.phase = {site_, loop.repetitions.count};
  }
  return true;
}

void Builder::begin_timed_loop(const TimeLimit& limit) {
  ledger_.enter_meeting(site_, "a timed loop");
  begin_open_loop({.nanoseconds = nanoseconds(limit.duration), .warmup_nanoseconds = nanoseconds(limit.warmup)});
}

bool Builder::begin_until(const UntilKnown& loop) {
  check(loop);
  UntilKnown until = loop;
  Repetitions& repetitions = until.repetitions;
  repetitions.count = std::max<Int>(repetitions.count, 0);
  repetitions.warmups = std::max<Int>(repetitions.warmups, 0);
  if (timed_loop_) {
    refuse_nested_open_loop();
  }
  if (repetitions.count == 0 && repetitions.warmups == 0) {
    if (repetitions.synchronize) {
      begin_repeat(repetitions);
      next_iteration();
    }
    return false;
  }
  ledger_.enter_meeting(site_, "a loop of at most " + std::to_string(repetitions.count) + " repetitions plus " +
                                   std::to_string(repetitions.warmups) + " for warm-up" +
                                   (repetitions.synchronize ? " and a synchronization" : "") + ", until known to " +
                                   values::format_number(until.percent) + " percent");
  begin_open_loop({.until = std::make_shared<const UntilKnown>(until)});
  return true;
}

void Builder::begin_open_loop(BeginTimedLoop begin) {
  if (timed_loop_) {
    timed_loop_->is_until ? refuse_nested_open_loop() : refuse_nested_timed_loop();
  }
  recorder_.hold();
  ledger_.set_in_open_loop(true);
  buffers_.begin_open_loop(pending_.names());
  timed_loop_ = {site_, recorder_.position(), pending_.digest(), begin.until != nullptr};
  add(std::move(begin));
}

void Builder::end_timed_loop() {
  at(timed_loop_->site);
  if (pending_.digest() != timed_loop_->pending_digest) {
    timed_loop_->is_until ? refuse_unbalanced_until_loop(task_) : refuse_unbalanced_timed_loop(task_);
  }
  buffers_.end_open_loop();
  ledger_.set_in_open_loop(false);
  if (Operation* begin = recorder_.operation_at(timed_loop_->start)) {
    std::get<BeginTimedLoop>(begin->kind).length = recorder_.position().operations - timed_loop_->start.operations - 1;
  }
  add(EndTimedLoop{});
  recorder_.release();
  timed_loop_.reset();
}

}  // namespace parlance::plan
