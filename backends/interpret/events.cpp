#include "backends/interpret/events.h"

#include <array>

namespace parlance::interpret {

std::string_view name_of(EventKind kind) {
  constexpr std::array<std::string_view, kEventKinds> kNames{
      "AGGREGATE", "BACKEND",  "COMPUTE",  "LOG",     "MCAST",  "NEWSTMT", "OUTPUT", "PROCSTMT",
      "RECEIVE",   "REDUCE",   "RESET",    "RESTORE", "SEND",   "SLEEP",   "STORE",  "SYNC",
      "TOUCH",     "WAIT_ALL", "EXCHANGE", "EXPECT",  "GATHER", "SCATTER"};
  return kNames[static_cast<std::size_t>(kind)];
}

}  // namespace parlance::interpret
