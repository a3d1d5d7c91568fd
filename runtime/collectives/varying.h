#pragma once

// `pairwise` for blocks of varying sizes, which serves every collective that has them.

#include <optional>
#include <span>

#include "runtime/collectives/step.h"

namespace parlance::collectives {

struct VaryingCursor {
  std::int32_t sent = 0;
  std::int32_t received = 0;
};

/// One member's steps. For each distance s from 1, it sends to the member s above it and receives from the one s below,
/// but only where there is a block, and at no cost where there is none.
class VaryingSchedule {
 public:
  /// Refers to the lists, which ascend by peer and leave out the member itself. `sent` lies in its input.
  VaryingSchedule(Member members, Member member, std::span<const Part> sent, std::span<const Part> received);

  /// Moves the cursor on. Nothing once the member is done.
  [[nodiscard]] std::optional<Step> next(VaryingCursor& cursor) const;

 private:
  Member members_;
  Member member_;
  std::span<const Part> sent_;
  std::span<const Part> received_;
  std::size_t sent_below_;  ///< how many peers have lower numbers than the member
  std::size_t received_below_;
};

}  // namespace parlance::collectives
