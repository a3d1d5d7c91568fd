#pragma once

#include "runtime/collectives/layout.h"

namespace parlance::collectives {

inline constexpr Member kNobody = -1;

/// Some bytes of a member's input or result, and who is at the other end.
struct Part {
  Member peer = kNobody;
  Int offset = 0;
  Int size = 0;

  explicit operator bool() const { return peer != kNobody; }
};

/// A member's input is never written. Its result is also where it keeps what it passes on. A broadcast's two are one.
enum class Area : std::uint8_t { kInput, kResult };

/// What becomes of the bytes received. All three leave their outcome in the result.
enum class Arrival : std::uint8_t { kStore, kCombineOnLeft, kCombineOnRight };

/// Post the receive, post the send, wait for both, then combine. A step has a send, a receive, or both.
struct Step {
  Part send;
  Part receive;
  Area sent_from = Area::kResult;
  Arrival arrival = Arrival::kStore;
  Area combined_with = Area::kResult;  ///< where the other operand is, at the receive's offset

  [[nodiscard]] Int bytes_combined() const { return arrival == Arrival::kStore ? 0 : receive.size; }
};

}  // namespace parlance::collectives
