#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "runtime/plan/buffer_choice.h"
#include "runtime/plan/pending.h"

namespace parlance::interpret {

/// What a run on a modelled machine must know of the whole program before it starts.
class Foresight {
 public:
  /// It keeps nothing for 0 processors. Following buffers is costly, and only needed to say how long touching one
  /// takes.
  Foresight(Int processors, bool follows_buffers, bool prefers_idle_buffers = false);

  void note_communication(std::int32_t processor, std::uint32_t sentence) {
    if (!quiet_from_.empty()) {
      quiet_from_[static_cast<std::size_t>(processor)] = sentence + 1;
    }
  }

  /// Whether the processor communicates in that sentence or a later one.
  [[nodiscard]] bool communicates_from(std::int32_t processor, std::uint32_t sentence) const {
    return quiet_from_[static_cast<std::size_t>(processor)] > sentence;
  }

  [[nodiscard]] bool follows_buffers() const { return !buffers_.empty(); }
  [[nodiscard]] Int current_buffer(Int processor) { return buffers_of(processor).choice.lowest_idle(0); }

  // These do what a compiled program's builder does, and nothing unless buffers are followed.
  void place(Int processor, const plan::Message& message, bool sends);
  void place_barrier(Int processor, bool asynchronous, NameId name);

  /// The sizes of its two buffers, as far as this member has them.
  void place_collective(Int processor, const plan::Message& message, std::optional<Int> out, std::optional<Int> in);
  void place_reduction(Int processor, const plan::Reduction& reduction, bool contributes, Int result);
  void await(Int processor, NameId name);
  void begin_open_loop(const plan::TaskSet& processors);
  void end_open_loop(const plan::TaskSet& processors);

  /// Of all that the next choices of buffers depend on, beyond how many operations are pending.
  [[nodiscard]] std::uint64_t digest() const;

  /// Of one buffer, or of plan::kAllBuffers.
  [[nodiscard]] Int buffer_bytes(Int processor, Int number) const;

 private:
  struct Buffers {
    plan::Needs needs{1, 0, INT64_MAX};
    plan::BufferChoice choice{needs};
    plan::Pending pending{needs};
  };

  Buffers& buffers_of(Int processor);

  template <typename Choose>
  void place_each(Int processor, plan::Pending::Kind kind, plan::Timing timing, Int count, Choose choose);

  bool prefers_idle_;
  std::vector<std::uint32_t> quiet_from_;
  std::vector<std::unique_ptr<Buffers>> buffers_;
};

}  // namespace parlance::interpret
