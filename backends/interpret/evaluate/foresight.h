#pragma once

#include <memory>
#include <vector>

#include "runtime/plan/buffer_choice.h"

namespace parlance::interpret {

/// What a run on a modelled machine must know of the whole program before it starts.
class Foresight {
 public:
  /// It keeps nothing for 0 processors. Following buffers is costly, and only needed to say how long touching one
  /// takes.
  Foresight(Int processors, bool follows_buffers);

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
  plan::BufferChoice& buffers_of(Int processor);
  void place(Int processor, const plan::Message& message);

  /// Of one buffer, or of plan::kAllBuffers.
  [[nodiscard]] Int buffer_bytes(Int processor, Int number) const;

 private:
  struct Buffers {
    plan::Needs needs{1, 0, INT64_MAX};
    plan::BufferChoice choice{needs};
  };

  std::vector<std::uint32_t> quiet_from_;
  std::vector<std::unique_ptr<Buffers>> buffers_;
};

}  // namespace parlance::interpret
