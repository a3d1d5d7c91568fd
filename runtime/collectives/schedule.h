#pragma once

#include <optional>
#include <span>

#include "runtime/collectives/algorithms.h"
#include "runtime/collectives/step.h"

namespace parlance::collectives {

/// One call of a collective, the same for all its members.
struct Call {
  Kind kind = Kind::kBarrier;
  Choice choice;
  Member root = 0;        ///< 0 for a kind that has none
  Int bytes = 0;          ///< of one block for allgather, alltoall, gather and scatter; otherwise of the whole vector
  Int element_bytes = 1;  ///< pieces are cut at multiples of this
  bool is_exclusive = false;  ///< for a scan: a member's own input is left out, so the first gets nothing

  /// For a gather, scatter or allgather whose blocks vary: `starts_of` their sizes. The call refers to the list, and
  /// then goes by varying.h, whatever `choice` and `bytes` say.
  std::span<const Int> starts = {};
};

/// Some of a vector's elements.
struct Elements {
  Int start = 0;
  Int count = 0;
};

/// What a reduce-scatter of `count` elements leaves with a member. The first members take the remainder, one each.
[[nodiscard]] constexpr Elements scattered_piece(Int count, Int members, Int member) {
  const Int rest = count % members;
  return {member * (count / members) + (member < rest ? member : rest), count / members + (member < rest ? 1 : 0)};
}

/// How far one member has come. It starts as `Cursor{member}`.
struct Cursor {
  Member member = 0;
  std::int32_t index = 0;  ///< within the phase
  std::uint8_t phase = 0;
  bool has_received = false;
};

/// What a member copies from its input to its result before its first step, because no message brings it.
struct OwnCopy {
  Int from = 0;
  Int to = 0;
  Int size = 0;
};

/// The steps of every member of one collective. Nothing is stored: a step costs at most the logarithm of the member
/// count. No schedule needs a send to be buffered, and who talks to whom does not depend on the size.
///
/// Offsets are into the whole vector, or into a row with a block for each member, even where a member holds only a
/// part. The exception is the input of allgather and gather, which is one block.
class Schedule {
 public:
  /// Refers to the layout. Throws Error if the kind has no such algorithm or the blocks' total size overflows.
  Schedule(const Layout& layout, const Call& call);

  /// Moves the cursor on. Nothing once the member is done.
  [[nodiscard]] std::optional<Step> next(Cursor& cursor) const;

  [[nodiscard]] OwnCopy own_copy(Member member) const;

  /// Which block of `member`'s row belongs to `owner`. It is not always `owner`: a message is one stretch of the row.
  [[nodiscard]] Member slot_of(Member owner, Member member) const;

  [[nodiscard]] const Call& call() const { return call_; }

 private:
  const Layout* layout_;
  Call call_;
  int phases_;
};

}  // namespace parlance::collectives
