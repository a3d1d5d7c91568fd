#pragma once

// One member's way through a schedule, in addresses and processors rather than offsets and members.

#include <vector>

#include "runtime/collectives/schedule.h"
#include "runtime/execute/code.h"

namespace parlance::execute {

/// The members of a collective, as one of them sees them.
struct Membership {
  std::vector<std::int32_t> processors;  ///< by member
  collectives::Layout layout;
  collectives::Member me = 0;

  [[nodiscard]] collectives::Member member_of(Int processor) const;
  [[nodiscard]] ReadyMessage message_for(const collectives::Part& part, std::byte* data) const {
    return {data, part.size, processors[static_cast<std::size_t>(part.peer)], 0};
  }
};

/// Whether two stretches of memory share a byte.
[[nodiscard]] bool overlap(const std::byte* first, Int first_size, const std::byte* second, Int second_size);

/// Adds a step that only copies, unless there is nothing to do.
void add_copy(std::vector<ReadyStep>& steps, std::byte* to, const std::byte* from, Int size);

/// What a member needs besides its buffers. It is enough for any smaller call too.
[[nodiscard]] Int scratch_bytes_for(const Membership& group, const collectives::Schedule& schedule);

/// Leaves the results where MPI would, and the input as it was unless the result is placed over it.
/// A copy goes on from where the original stands.
class StepWalk {
 public:
  /// Refers to the group. `scratch` has `scratch_bytes_for` the schedule.
  StepWalk(const Membership& group, const collectives::Schedule& schedule, collectives::Combiner combiner,
           const ReadyCollective& ready, std::byte* scratch);

  /// The copies that come before the first step, and after the last.
  void add_opening(std::vector<ReadyStep>& steps) const;
  void add_closing(std::vector<ReadyStep>& steps) const;

  /// False once the member is done.
  bool next(ReadyStep& ready);

 private:
  [[nodiscard]] std::byte* address_of(collectives::Area area, Int offset) const;
  [[nodiscard]] collectives::Part own_piece() const;
  void add_reordering(std::vector<ReadyStep>& steps, bool into_member_order) const;

  const Membership* group_;
  collectives::Schedule schedule_;
  collectives::Cursor cursor_;
  collectives::Combiner combiner_;
  std::byte* out_;
  std::byte* in_;
  std::byte* input_;
  std::byte* result_;
  Int result_start_ = 0;   ///< the offset that lies at `result_`
  std::byte* arrivals_;    ///< where bytes wait to be combined
  bool overlaps_ = false;  ///< whether a reduction's result is placed over its input
};

}  // namespace parlance::execute
