#pragma once

// `pairwise` for blocks of varying sizes, which serves every collective that has them.

#include <optional>
#include <span>
#include <vector>

#include "runtime/collectives/algorithms.h"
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

/// Where each block starts when they lie end to end, and then the total. Throws Error if that overflows.
[[nodiscard]] std::vector<Int> starts_of(std::span<const Int> sizes);

/// The same steps for a gather, scatter or allgather, without a list for each member; a Schedule comes here when its
/// call has `starts`. `distance` starts at 0 and is moved on. Nothing once the member is done.
[[nodiscard]] std::optional<Step> next_of_varying_blocks(Kind kind, std::span<const Int> starts, Member root,
                                                         Member member, std::int32_t& distance);

}  // namespace parlance::collectives
