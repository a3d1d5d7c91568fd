#include "runtime/plan/calibration.h"

#include <algorithm>

namespace parlance::plan {

void Calibration::record(Int batch) {
  const Int long_enough = std::min(duration_ / 10, second_);
  const double pace = static_cast<double>(std::max<Int>(batch, 1)) / static_cast<double>(iterations_);
  spent_ += batch;
  trials_are_over_ = ++batches_ >= 2 && batch >= long_enough && spent_ >= warmup_;

  double wanted = static_cast<double>(duration_) / pace;
  if (!trials_are_over_) {
    // Aim a little past what would end the trials: growing tenfold each time could cost the whole duration again.
    const double aim = 1.2 * static_cast<double>(std::max(long_enough, (warmup_ - spent_) / 6 * 5));
    wanted = std::min(aim / pace + 1, 10 * static_cast<double>(iterations_));
  }
  iterations_ = static_cast<Int>(std::clamp(wanted, 1.0, 0x1p62));
}

}  // namespace parlance::plan
