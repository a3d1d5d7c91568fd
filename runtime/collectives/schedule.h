#pragma once

#include <optional>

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
};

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
