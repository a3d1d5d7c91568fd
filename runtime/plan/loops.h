#pragma once

#include <optional>
#include <vector>

#include "runtime/plan/needs.h"
#include "runtime/plan/recorder.h"

namespace parlance::plan {

/// All that one iteration can hand on to the planning of the next. If it is unchanged, the next is identical.
struct Carried {
  std::uint64_t private_draws = 0;
  std::uint64_t shared_draws = 0;
  Int unique_bytes = 0;
  Int pending_sends = 0;
  Int pending_receives = 0;
  Mapping mapping;

  bool operator==(const Carried&) const = default;
};

/// One phase of a counted loop, warm-up or measured: plans iterations until they repeat, then stores one for the rest.
class FoldingLoop {
 public:
  FoldingLoop(SiteId site, Int count) : site_(site), remaining_(count) {}

  /// Ends the iteration in progress, if any. True if the body is to be planned once more.
  bool advance(const Carried& now, Recorder& recorder, Traffic& traffic);

 private:
  struct Iteration {
    Carried carried;
    Traffic traffic;
    Step step_before = 0;
    Recorder::Position start;
  };

  bool fold(const Carried& now, Recorder& recorder, Traffic& traffic);

  SiteId site_;
  Int remaining_;
  Int planned_ = 0;
  Int renumbered_ = 0;  ///< iterations that were given the step numbers of the one before
  bool holds_ = false;
  std::optional<Iteration> current_;
};

}  // namespace parlance::plan
