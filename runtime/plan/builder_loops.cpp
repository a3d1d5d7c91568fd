#include "runtime/plan/builder.h"

namespace parlance::plan {

Carried Builder::carried() const {
  return {.private_draws = private_random_.draws(),
          .shared_draws = shared_random_.draws(),
          .unique_bytes = buffers_.unique_bytes(),
          .pending_sends = buffers_.pending_sends(),
          .pending_receives = buffers_.pending_receives(),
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
  while (!loop.phase.advance(carried(), recorder_, needs_.traffic)) {
    if (!loop.warming_up) {
      loops_.pop_back();
      return false;
    }
    if (loop.repetitions.synchronize) {
      synchronize(TaskSet::all(num_tasks()));
    }
    add(Mark::kEndWarmup);
    --warmup_depth_;
    loop.warming_up = false;
    loop.phase = {site_, loop.repetitions.count};
  }
  return true;
}

void Builder::begin_timed_loop(const TimeLimit& limit) {
  if (timed_loop_) {
    refuse_nested_timed_loop();
  }
  recorder_.hold();
  timed_loop_ = {site_, recorder_.position(), buffers_.pending_sends(), buffers_.pending_receives()};
  add(BeginTimedLoop{.nanoseconds = nanoseconds(limit.duration), .warmup_nanoseconds = nanoseconds(limit.warmup)});
}

void Builder::end_timed_loop() {
  at(timed_loop_->site);
  if (buffers_.pending_sends() != timed_loop_->pending_sends ||
      buffers_.pending_receives() != timed_loop_->pending_receives) {
    refuse_unbalanced_timed_loop(task_);
  }
  if (Operation* begin = recorder_.operation_at(timed_loop_->start)) {
    std::get<BeginTimedLoop>(begin->kind).length = recorder_.position().operations - timed_loop_->start.operations - 1;
  }
  add(EndTimedLoop{});
  recorder_.release();
  timed_loop_.reset();
}

}  // namespace parlance::plan
