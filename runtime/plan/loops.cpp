#include "runtime/plan/loops.h"

namespace parlance::plan {

bool FoldingLoop::advance(const Carried& now, Recorder& recorder, Traffic& traffic) {
  if (current_ && fold(now, recorder, traffic)) {
    return false;
  }
  if (remaining_ <= 0) {
    return false;
  }
  --remaining_;
  ++planned_;
  const Step step_before = recorder.position().step;
  recorder.step();
  current_ = {now, traffic, step_before, recorder.position()};
  return true;
}

bool FoldingLoop::fold(const Carried& now, Recorder& recorder, Traffic& traffic) {
  if (holds_) {
    recorder.release();
    holds_ = false;
  }
  // Equally many pending operations may hold other buffers than those that were pending before the loop.
  const bool inherited_pending = planned_ == 1 && now.pending_sends + now.pending_receives > 0;
  if (inherited_pending || now != current_->carried) {
    return false;
  }
  if (remaining_ > 0 && !recorder.can_return_to(current_->start)) {
    // A cut fell inside the body. A small body is planned once more without cuts; a large one is cut each time.
    recorder.rewind_to(current_->step_before);
    ++renumbered_;
    holds_ = recorder.fits_since(current_->start);
    if (holds_) {
      recorder.hold();
    }
    return false;
  }
  const std::size_t length = recorder.position().operations - current_->start.operations;
  if (remaining_ > 0 && length > 0) {
    recorder.add({site_, Repeat{.length = length, .count = remaining_ + 1}});
  }
  traffic.repeat_since(current_->traffic, remaining_);
  recorder.skip_repeats(current_->step_before, remaining_ + renumbered_);
  return true;
}

}  // namespace parlance::plan
