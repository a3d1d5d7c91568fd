#pragma once

#include <algorithm>

#include "backends/interpret/joint_plan.h"
#include "backends/interpret/network.h"
#include "runtime/collectives/varying.h"

namespace parlance::interpret {

/// The members of a collective, as they lie on the machine.
struct Group {
  struct Stretch {
    collectives::Member first_member;
    std::int32_t first_processor;
  };

  collectives::Layout layout;
  std::vector<Stretch> stretches;

  [[nodiscard]] std::int32_t processor_of(collectives::Member member) const {
    const Stretch& stretch = *(std::ranges::upper_bound(stretches, member, {}, &Stretch::first_member) - 1);
    return stretch.first_processor + (member - stretch.first_member);
  }
};

/// Gives each collective of the piece its group and its schedule. Throws ErrorAt.
void prepare_collectives(Piece& piece, const Network& network);

/// The member's next step, whose peers are members too.
[[nodiscard]] std::optional<collectives::Step> next_step(const Expansion& expansion, collectives::Cursor& cursor,
                                                         collectives::VaryingCursor& varying_cursor);

}  // namespace parlance::interpret
