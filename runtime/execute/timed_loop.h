#pragma once

#include "runtime/values/kinds.h"

namespace parlance::execute {

/// Finds how many iterations fill a timed loop, from trial batches of growing size. All processors feed it the same
/// durations, so they all get the same answers.
class Calibration {
 public:
  Calibration(Int duration_ns, Int warmup_ns) : duration_ns_(duration_ns), warmup_ns_(warmup_ns) {}

  /// Takes the duration of a batch of `iterations()`.
  void record(Int batch_ns);

  /// Of the next batch; the measured one, once the trials are over.
  [[nodiscard]] Int iterations() const { return iterations_; }
  [[nodiscard]] bool trials_are_over() const { return trials_are_over_; }

 private:
  Int duration_ns_;
  Int warmup_ns_;
  Int iterations_ = 1;
  Int batches_ = 0;
  Int spent_ns_ = 0;
  bool trials_are_over_ = false;
};

}  // namespace parlance::execute
