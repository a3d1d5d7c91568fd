#pragma once

#include <array>
#include <string_view>

#include "runtime/plan/operations.h"

namespace parlance::execute {

/// What a trace or a profile calls an operation. Up to CODE, the names and their order are coNCePTuaL's.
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
  kScan,
  kReduceScatter,
  kGather,
  kScatter,
  kExchange,
  kPostCollective,
  kBeginUntil,
  kEndUntil,
};

inline constexpr auto kEventNames = std::to_array<std::string_view>(
    {"SEND",    "ASEND",   "RECV",   "ARECV",   "WAIT",     "DELAY", "TOUCH",  "SYNC",     "RESET",   "STORE",
     "RESTORE", "FLUSH",   "MCAST",  "REDUCE",  "BTIME",    "ETIME", "REPEAT", "SUPPRESS", "NEWSTMT", "CODE",
     "SCAN",    "REDSCAT", "GATHER", "SCATTER", "EXCHANGE", "ACOLL", "BUNTIL", "EUNTIL"});
static_assert(kEventNames.size() == static_cast<std::size_t>(EventType::kEndUntil) + 1);

/// The end of a loop with UNTIL looks like that of a timed loop; only its beginning tells.
[[nodiscard]] EventType event_type_of(const plan::Operation& operation);

}  // namespace parlance::execute
