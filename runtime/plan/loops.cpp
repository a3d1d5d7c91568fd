#include "runtime/plan/loops.h"

#include <utility>

namespace parlance::plan {

bool FoldingLoop::advance(const Carried& now, std::uint64_t held_buffers, const Books& books) {
  Recorder& recorder = books.recorder;
  if (span_) {
    // Equally many pending operations may hold other buffers than those that were pending before the loop.
    const bool is_alike = (planned_ > 1 || now.pending == 0) && now == span_->carried;
    const bool repeats = is_alike && held_buffers == span_->held_buffers;
    const bool may_come_round = is_alike && !repeats && remaining_ > 0;
    if (may_come_round && span_->iterations < longest_span_) {
      ++span_->iterations;
      --remaining_;
      recorder.step();
      return true;
    }
    longest_span_ *= may_come_round ? 2 : 1;
    if (std::exchange(holds_, false)) {
      recorder.release();
    }
    books.ledger.close(1 + (repeats ? fold(books) : 0));
    span_.reset();
  }
  if (remaining_ <= 0) {
    return false;
  }
  --remaining_;
  ++planned_;
  const Step step_before = recorder.position().step;
  recorder.step();
  span_ = {now, held_buffers, books.traffic, step_before, recorder.position()};
  books.ledger.open();
  return true;
}

Int FoldingLoop::fold(const Books& books) {
  Recorder& recorder = books.recorder;
  const Int times = remaining_ / span_->iterations;
  if (times > 0 && !recorder.can_return_to(span_->start)) {
    // A cut fell inside the body. A small body is planned once more without cuts; a large one is cut each time.
    recorder.rewind_to(span_->step_before);
    ++renumbered_;
    holds_ = recorder.fits_since(span_->start);
    if (holds_) {
      recorder.hold();
    }
    return 0;
  }
  const std::size_t length = recorder.position().operations - span_->start.operations;
  if (times > 0 && length > 0) {
    recorder.add({site_, Repeat{.length = length, .count = times + 1}});
  }
  books.traffic.repeat_since(span_->traffic, times);
  recorder.skip_repeats(span_->step_before, times + std::exchange(renumbered_, 0));
  remaining_ %= span_->iterations;
  return times;
}

}  // namespace parlance::plan
