#pragma once

#include "runtime/values/kinds.h"

namespace parlance::execute {

struct Counters {
  // The two that one message changes are not neighbours: the compiler would pair them in a slower vector addition.
  Int bytes_sent = 0;
  Int bytes_received = 0;
  Int bit_errors = 0;
  Int messages_sent = 0;
  Int messages_received = 0;
  Int clock_origin = 0;   ///< in nanoseconds; in a stored copy, the reading instead
  bool refilled = false;  ///< whether planning has paused the run since the clock was reset

  /// Any counter but the clock.
  [[nodiscard]] Int read(Counter counter) const {
    switch (counter) {
      case Counter::kBytesSent: return bytes_sent;
      case Counter::kBytesReceived: return bytes_received;
      case Counter::kTotalBytes: return bytes_sent + bytes_received;
      case Counter::kMessagesSent: return messages_sent;
      case Counter::kMessagesReceived: return messages_received;
      case Counter::kTotalMessages: return messages_sent + messages_received;
      default: return bit_errors;
    }
  }
};

}  // namespace parlance::execute
