#pragma once

#include <compare>

#include "runtime/plan/operations.h"

namespace parlance::plan {

/// What decides who talks to whom in a collective. Sizes do not, except in an irregular Exchange.
struct CollectiveUse {
  enum Form : std::uint8_t { kBarrier, kBroadcast, kUniformExchange, kIrregularExchange, kCombine };
  GroupId group = 0;
  Form form = kBarrier;
  Element element = Element::kInteger;  ///< of a Combine
  Int root = kEveryMember;

  auto operator<=>(const CollectiveUse&) const = default;
};

/// A Distribute is a broadcast.
[[nodiscard]] CollectiveUse use_of(const Collective& collective);

/// Of one block for a uniform Exchange, and 0 for an irregular one.
[[nodiscard]] Int bytes_of(const Collective& collective);

class Needs;

/// Enters what the transport must prepare for it.
void note(const Collective& collective, Needs& needs);

}  // namespace parlance::plan
