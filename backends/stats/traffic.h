#pragma once

// What counts as traffic. All numbers of tasks here are processors.

#include "backends/interpret/interpreter.h"

namespace parlance::stats {

/// Cannot overflow: a message has fewer than 2^63 bytes, and no run lasts for 2^64 of them.
using Count = __uint128_t;

struct Volume {
  Count messages = 0;
  Count bytes = 0;

  Volume& operator+=(const Volume& other) {
    messages += other.messages;
    bytes += other.bytes;
    return *this;
  }
};

[[nodiscard]] inline Volume one_message(const interpret::Event& event) { return {1, static_cast<Count>(event.amount)}; }

/// Calls `visit` with the target of each message that the event has sent, which may be the event's own processor.
template <typename Visit>
void for_each_target(const interpret::Event& event, Visit visit) {
  if (!event.completed) {
    return;
  }
  if (event.kind == interpret::EventKind::kSend) {
    visit(event.peer);
  } else if (event.kind == interpret::EventKind::kMulticast && event.peer == event.processor) {
    for (const Int target : *event.members) {
      visit(target);
    }
  }
}

/// The first processor of the upper half, which has the odd one.
[[nodiscard]] inline Int bisection_of(Int tasks) { return tasks / 2; }

[[nodiscard]] inline bool crosses_bisection(Int source, Int target, Int tasks) {
  return (source < bisection_of(tasks)) != (target < bisection_of(tasks));
}

/// What was sent before a deadlock helps to explain it. A run that was cut short stopped at no meaningful place.
[[nodiscard]] inline bool has_statistics(const interpret::Outcome& outcome) {
  return outcome.ending == interpret::Ending::kFinished || outcome.ending == interpret::Ending::kFaulted;
}

}  // namespace parlance::stats
