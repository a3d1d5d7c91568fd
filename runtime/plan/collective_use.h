#pragma once

#include <array>
#include <compare>
#include <map>

#include "runtime/plan/operations.h"

namespace parlance::plan {

/// What decides who talks to whom in a collective, and what it needs besides its buffers. Sizes decide the peers only
/// where they vary.
struct CollectiveUse {
  enum Form : std::uint8_t { kBarrier, kBroadcast, kExchange, kCombine, kGather, kScatter };
  GroupId group = 0;
  Form form = kBarrier;
  bool sizes_vary = false;
  bool asynchronous = false;
  std::uint8_t magnitude = 0;  ///< if asynchronous: the bit width of `bytes_of`

  // Of a Combine.
  Element element = Element::kInteger;
  Operator op = Operator::kDefault;
  Reducing reducing = Reducing::kWhole;

  Int root = kEveryMember;

  auto operator<=>(const CollectiveUse&) const = default;
};

inline constexpr std::size_t kMagnitudes = 64;

/// A Distribute is a broadcast.
[[nodiscard]] CollectiveUse use_of(const Collective& collective);

/// Of one block for an Exchange or Blocks, and 0 if their sizes vary.
[[nodiscard]] Int bytes_of(const Collective& collective);

/// Counts the collectives that are pending at once, by magnitude, so that many small ones beside a large one need not
/// each have the scratch memory of the large one.
class CollectivesInFlight {
 public:
  void post(const Collective& collective);
  void await(NameId name) {
    if (!pending_.empty()) {
      release(name);
    }
  }

  [[nodiscard]] Int most(std::size_t magnitude) const { return most_[magnitude]; }

 private:
  void release(NameId name);

  std::map<std::pair<NameId, std::uint8_t>, Int> pending_;  ///< by name and magnitude
  std::array<Int, kMagnitudes> now_{};
  std::array<Int, kMagnitudes> most_{};
};

class Needs;

/// Enters what the transport must prepare for it.
void note(const Collective& collective, Needs& needs);

}  // namespace parlance::plan
