// The loops whose length all processors settle as they run: timed ones, and those with UNTIL.

#include <utility>

#include "runtime/execute/processor.h"

namespace parlance::execute {

void Processor::begin_timed_loop(Instruction* begin) {
  const auto& loop = std::get<plan::BeginTimedLoop>(begin->operation->kind);
  if (loop.until) {
    begin_until(*loop.until, begin + loop.length + 1);
    return;
  }
  mark(plan::Mark::kBeginWarmup);
  timed_loop_ = {plan::Calibration(loop.nanoseconds, loop.warmup_nanoseconds)};
  begin[loop.length + 1].loop.remaining = timed_loop_->calibration.iterations();
  transport_.barrier();
  timed_loop_->batch_start = log::now_nanoseconds();
}

bool Processor::start_another_batch(Instruction* end) {
  if (until_loop_) {
    return continue_until(end);
  }
  plan::Calibration& calibration = timed_loop_->calibration;
  if (calibration.trials_are_over()) {
    return false;
  }
  enter(end);
  transport_.barrier();
  calibration.record(transport_.minimum(log::now_nanoseconds() - timed_loop_->batch_start));
  end->loop.remaining = calibration.iterations();
  if (calibration.trials_are_over()) {
    transport_.barrier();
    mark(plan::Mark::kEndWarmup);
  } else {
    timed_loop_->batch_start = log::now_nanoseconds();
  }
  return true;
}

// The builder has dropped a loop with neither warm-ups nor repetitions.
void Processor::begin_until(const plan::UntilKnown& request, Instruction* end) {
  const plan::Repetitions& repetitions = request.repetitions;
  until_loop_ = {.request = &request, .is_warming_up = repetitions.warmups > 0 || repetitions.synchronize};
  if (!until_loop_->is_warming_up) {
    start_measured_batch(end);
    return;
  }
  mark(plan::Mark::kBeginWarmup);
  end->loop.remaining = repetitions.warmups;
  if (repetitions.warmups == 0) {
    continue_until(end);
  }
}

void Processor::start_measured_batch(Instruction* end) {
  const Int done = until_loop_->iterations;
  until_loop_->iterations = log::next_test(done, until_loop_->request->repetitions.count);
  end->loop.remaining = until_loop_->iterations - done;
}

bool Processor::continue_until(Instruction* end) {
  const plan::UntilKnown& request = *until_loop_->request;
  enter(end);
  if (std::exchange(until_loop_->is_warming_up, false)) {
    if (request.repetitions.synchronize) {
      transport_.barrier();
    }
    mark(plan::Mark::kEndWarmup);
    if (request.repetitions.count > 0) {
      start_measured_batch(end);
      return true;
    }
  }

  const Int now = log::now_nanoseconds();
  log::Vote vote = log::kAbstention;
  if (suppressed_ == 0) {
    with_log([&](log::ProcessorLog& log) { vote = log.vote(); });
  }
  const log::Vote least = transport_.minimum(vote);
  const Int done = until_loop_->iterations;
  const bool goes_on = done < request.repetitions.count && !log::ends_loop(least, request.percent);
  if (goes_on) {
    start_measured_batch(end);
  } else {
    if (suppressed_ == 0) {
      with_log([&](log::ProcessorLog& log) {
        log.end_until({end->site, program_.sites[end->site], request.heading, request.percent, done, least});
      });
    }
    until_loop_.reset();
  }
  // Or the first to learn the answer would be charged for waiting until the others have.
  transport_.barrier();
  counters_.clock_origin += log::now_nanoseconds() - now;
  return goes_on;
}

}  // namespace parlance::execute
