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

[[nodiscard]] inline Volume one_message(Int bytes) { return {1, static_cast<Count>(bytes)}; }

/// Calls `visit` with the target and the size of each message that the event has sent, in ticks. A block is a message,
/// and its target may be the event's own processor.
template <typename Visit>
void for_each_target(const interpret::Event& event, Visit visit) {
  using enum interpret::EventKind;
  if (!event.completed) {
    return;
  }
  if (event.kind == kSend || (event.kind == kGather && event.contributes && event.has_root)) {
    visit(event.peer, event.amount);
  } else if (event.kind == kMulticast ? event.peer == event.processor : moves_blocks(event.kind) && event.contributes) {
    const bool varies = event.kind == kScatter && !event.sizes.empty();
    std::size_t member = 0;
    for (const Int target : *event.members) {
      if (event.kind != kScatter || target != event.processor || event.receives) {
        visit(target, varies ? event.sizes[member] : event.amount);
      }
      ++member;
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
