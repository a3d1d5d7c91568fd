#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "runtime/execute/step_walk.h"

namespace parlance::execute {

/// All that one processor does in one of our own collectives.
struct Routine final : Prepared {
  std::span<const ReadyStep> steps;  ///< in its ReadyCollective

  // If the piece had no room for its messages, `steps` is only the opening copies.
  std::unique_ptr<const StepWalk> unlinked;
  std::span<const ReadyStep> closing;

  std::vector<Int> starts;  ///< of varying blocks, for the schedule

  // For PendingCollectives.
  plan::GroupId group = 0;
  std::uint8_t magnitude = 0;
  std::size_t slot = 0;
  Routine* successor = nullptr;  ///< the next on its stream, which waits for it

  /// `link.step(send, receive)` takes two pointers to ReadyMessage, of which one may be null. It posts the receive,
  /// then the send, and waits for both. It chooses the tag, and sizes may exceed an int.
  template <typename Link>
  void perform(Link& link) const {
    for (const ReadyStep& step : steps) {
      take(link, step);
    }
    if (unlinked) [[unlikely]] {
      StepWalk walk = *unlinked;
      for (ReadyStep step; walk.next(step);) {
        take(link, step);
      }
      for (const ReadyStep& step : closing) {
        take(link, step);
      }
    }
  }

  /// Null if the step has no such message.
  static const ReadyMessage* if_any(const ReadyMessage& message) {
    return message.peer != collectives::kNobody ? &message : nullptr;
  }

  static void do_work(const ReadyStep& step) {
    if (step.work != nullptr) {
      step.work(step.result, step.left, step.right, step.bytes);
    }
  }

 private:
  template <typename Link>
  static void take(Link& link, const ReadyStep& step) {
    if (if_any(step.send) != nullptr || if_any(step.receive) != nullptr) {
      link.step(if_any(step.send), if_any(step.receive));
    }
    do_work(step);
  }
};

/// Zero-filled, so resident, and aligned for vectors. It has at least one byte beyond those asked for.
class Scratch {
 public:
  explicit Scratch(Int bytes = 0) : lines_(static_cast<std::size_t>(bytes) / sizeof(CacheLine) + 1) {}

  [[nodiscard]] std::byte* data() { return lines_.front().bytes.data(); }

 private:
  struct alignas(64) CacheLine {
    std::array<std::byte, 64> bytes;
  };

  std::vector<CacheLine> lines_;
};

}  // namespace parlance::execute
