#include "runtime/execute/timed_loop.h"

#include <algorithm>

namespace parlance::execute {

void Calibration::record(Int batch_ns) {
  constexpr Int kLongestTrialNs = 1'000'000'000;
  const Int long_enough_ns = std::min(duration_ns_ / 10, kLongestTrialNs);
  const double pace_ns = static_cast<double>(std::max<Int>(batch_ns, 1)) / static_cast<double>(iterations_);
  spent_ns_ += batch_ns;
  trials_are_over_ = ++batches_ >= 2 && batch_ns >= long_enough_ns && spent_ns_ >= warmup_ns_;

  double wanted = static_cast<double>(duration_ns_) / pace_ns;
  if (!trials_are_over_) {
    // Aim a little past what would end the trials: growing tenfold each time could cost the whole duration again.
    const double aim_ns = 1.2 * static_cast<double>(std::max(long_enough_ns, (warmup_ns_ - spent_ns_) / 6 * 5));
    wanted = std::min(aim_ns / pace_ns + 1, 10 * static_cast<double>(iterations_));
  }
  iterations_ = static_cast<Int>(std::clamp(wanted, 1.0, 0x1p62));
}

}  // namespace parlance::execute
