#pragma once

#include "backends/interpret/joint_plan.h"

namespace parlance::interpret {

struct Counts {
  Int messages_sent = 0;
  Int bytes_sent = 0;
  Int messages_received = 0;
  Int bytes_received = 0;
  Time origin = 0;  ///< of the clock; in a stored copy, the reading instead
};

/// An index into PendingCollectives.
using ShareId = std::uint32_t;
inline constexpr ShareId kNoShare = 0;

/// A processor's asynchronous operations of one name, or of none, since the last AWAIT that covered them.
struct Pending {
  /// `matched_sender` when no receive has been matched, and when several senders' have.
  static constexpr std::int32_t kNobody = -1;
  static constexpr std::int32_t kSeveral = -2;

  [[nodiscard]] bool empty() const { return (sends | receives | last_share) == 0; }

  /// Before an operation is counted.
  void note(SiteId site) { first_site = empty() ? site : first_site; }

  void note_sender(std::int32_t sender) {
    matched_sender = matched_sender == kNobody || matched_sender == sender ? sender : kSeveral;
  }

  Time last_arrival = 0;  ///< on a machine: the last end of a send
  Int sends = 0;
  Int receives = 0;
  Int bytes = 0;                ///< of the receives
  std::uint32_t unmatched = 0;  ///< those that an AWAIT would have to wait for
  SiteId first_site = 0;
  std::int32_t matched_sender = kNobody;
  ShareId last_share = kNoShare;  ///< in a collective; the end of a chain
};

/// One processor of the simulation.
struct Task {
  enum State : std::uint8_t {
    kIdle,       ///< has done all that has been planned
    kReady,      ///< to start the entry `at`
    kBlocked,    ///< in that entry
    kReleased,   ///< to finish it, no sooner than `released`
    kThrottled,  ///< far ahead of a receiver, so the others go first
  };

  [[nodiscard]] Time next_post() const { return done + gap; }

  const Entry* at = nullptr;
  const Entry* end = nullptr;
  Time done = 0;            ///< its last event
  Time released = 0;        ///< on a machine: the end of its blocking send
  std::uint32_t piece = 0;  ///< the next that it has not begun
  std::int32_t gap = 0;
  State state = kIdle;
  bool in_trials = false;  ///< of a timed loop
  std::uint16_t warmups = 0;
  std::uint32_t sends = 0;  ///< the next message's sequence number

  Pending pending;  ///< without a name
  Counts counts;
};

}  // namespace parlance::interpret
