#pragma once

// Whether two tasks need headers on their messages. They do not if each direction's sends and receives are posted in
// the same order, with the same tags and sizes, and the same collectives and timed loops in between. Each end takes a
// digest of its own plan, so two numbers settle it.

#include <map>
#include <set>

#include "runtime/plan/needs.h"

namespace parlance::transport::sockets {

struct Sequences {
  static constexpr Int kUnknown = -1;

  Int sent = kUnknown;
  Int received = kUnknown;

  [[nodiscard]] bool mirror(const Sequences& theirs) const {
    return sent != kUnknown && received != kUnknown && sent == theirs.received && received == theirs.sent;
  }
};

/// By peer. `plan` is the whole of it, or null if that is too large to hold.
[[nodiscard]] std::map<std::int32_t, Sequences> digest_sequences(const plan::Piece* plan, const plan::Needs& needs,
                                                                 const std::set<std::int32_t>& peers);

}  // namespace parlance::transport::sockets
