#pragma once

#include "runtime/values/kinds.h"

namespace parlance::plan {

/// Finds how many iterations fill a timed loop, from trial batches of growing size. All processors feed it the same
/// durations, so they all get the same answers.
class Calibration {
 public:
  /// All times are in one unit, of which `second` make a second.
  Calibration(Int duration, Int warmup, Int second = 1'000'000'000)
      : duration_(duration), warmup_(warmup), second_(second) {}

  /// Takes the duration of a batch of `iterations()`.
  void record(Int batch);

  /// Of the next batch; the measured one, once the trials are over.
  [[nodiscard]] Int iterations() const { return iterations_; }
  [[nodiscard]] bool trials_are_over() const { return trials_are_over_; }

 private:
  Int duration_;
  Int warmup_;
  Int second_;
  Int iterations_ = 1;
  Int batches_ = 0;
  Int spent_ = 0;
  bool trials_are_over_ = false;
};

}  // namespace parlance::plan
