#include "runtime/plan/recorder.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace parlance::plan {

Recorder::Recorder(std::size_t capacity) : capacity_(capacity) {
  // Untouched pages cost nothing, whereas growing would hold the old array and the new one at once.
  piece_.operations.reserve(capacity);
}

Recorder::Recorder(std::vector<Step> cuts, Consumer consumer, std::size_t capacity) : Recorder(capacity) {
  consumer_ = std::move(consumer);
  cuts_ = std::move(cuts);
}

void Recorder::add(Operation operation, std::uint64_t weight) {
  ++added_;
  weight_ += weight;
  if (keeps_ && !consumer_ && weight_ > capacity_) {
    keeps_ = false;
    piece_ = {};
  }
  if (keeps_) {
    piece_.operations.push_back(std::move(operation));
  }
}

std::size_t Recorder::capture(std::initializer_list<Int> values) {
  const std::size_t start = piece_.captured.size();
  if (keeps_) {
    piece_.captured.insert(piece_.captured.end(), values);
  }
  return start;
}

void Recorder::step() {
  step_ += step_ != UINT64_MAX ? 1 : 0;
  if (holds_ > 0) {
    return;
  }
  if (!consumer_) {
    if (weight_ - last_noted_.weight >= capacity_ / 2) {
      note_cut();
    }
  } else if (next_cut_ < cuts_.size() && cuts_[next_cut_] <= step_) {
    rewind_to(step_);
    finish();
  }
}

// The cut goes at the roundest step in the later half of the stretch. Processors with similar loads then pick the same
// steps, and pooling their cuts adds few.
void Recorder::note_cut() {
  const Step middle = last_noted_.step + (step_ - last_noted_.step) / 2;
  cuts_.push_back(middle == step_ ? step_ : step_ & ~(std::bit_floor(middle ^ step_) - 1));
  last_noted_ = position();
}

void Recorder::rewind_to(Step step) {
  step_ = step;
  next_cut_ = static_cast<std::size_t>(std::ranges::upper_bound(cuts_, step) - cuts_.begin());
}

void Recorder::skip_repeats(Step start, Int times) {
  const auto end = step_ + static_cast<unsigned __int128>(step_ - start) * static_cast<std::uint64_t>(times);
  step_ = end > UINT64_MAX ? UINT64_MAX : static_cast<Step>(end);
}

Operation* Recorder::operation_at(const Position& position) {
  return keeps_ && can_return_to(position) ? &piece_.operations[position.operations] : nullptr;
}

void Recorder::finish() {
  if (!consumer_) {
    return;
  }
  consumer_(piece_);
  piece_.operations.clear();
  piece_.captured.clear();
  added_ = 0;
  ++pieces_;
}

}  // namespace parlance::plan
