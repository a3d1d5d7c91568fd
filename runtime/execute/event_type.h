#pragma once

#include <array>
#include <string_view>

#include "runtime/plan/operations.h"

namespace parlance::execute {

/// What a trace or a profile calls an operation. The names and their order are coNCePTuaL's.
enum class EventType : std::uint8_t {
  kSend,
  kPostSend,
  kReceive,
  kPostReceive,
  kAwait,
  kDelay,
  kTouch,
  kSynchronize,
  kReset,
  kStore,
  kRestore,
  kAggregate,
  kMulticast,
  kReduce,
  kBeginTimedLoop,
  kEndTimedLoop,
  kRepeat,
  kWarmup,
  kEndSentence,
  kCode,
};

inline constexpr auto kEventNames = std::to_array<std::string_view>(
    {"SEND",    "ASEND", "RECV",  "ARECV",  "WAIT",  "DELAY", "TOUCH",  "SYNC",     "RESET",   "STORE",
     "RESTORE", "FLUSH", "MCAST", "REDUCE", "BTIME", "ETIME", "REPEAT", "SUPPRESS", "NEWSTMT", "CODE"});
static_assert(kEventNames.size() == static_cast<std::size_t>(EventType::kCode) + 1);

[[nodiscard]] EventType event_type_of(const plan::Operation& operation);

}  // namespace parlance::execute
