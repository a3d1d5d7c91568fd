#pragma once

#include <deque>
#include <functional>
#include <utility>
#include <vector>

#include "runtime/values/kinds.h"

namespace parlance::interpret {

/// The scribe combines a table when all processors have reached its end, and none has gone on. On a machine none may
/// wait there, since that would change its times; so what it tells the scribe afterwards waits instead.
class TableGate {
 public:
  using Call = std::function<void()>;

  explicit TableGate(Int processors) : processors_(processors) {}

  /// It has passed the end of a table that another has not reached.
  [[nodiscard]] bool is_ahead(Int processor) const {
    return !open_.empty() && passed_[static_cast<std::size_t>(processor)] != closed_;
  }

  /// The processor is ahead.
  void hold(Int processor, Call call) {
    open_[passed_[static_cast<std::size_t>(processor)] - closed_ - 1].held.push_back(std::move(call));
  }

  /// The last to come calls `combine`, and then what was held.
  void pass(Int processor, const Call& combine) {
    passed_.resize(static_cast<std::size_t>(processors_));
    const std::size_t index = passed_[static_cast<std::size_t>(processor)]++ - closed_;
    open_.resize(std::max(open_.size(), index + 1));
    if (++open_[index].arrived < processors_) {
      return;
    }
    const std::vector<Call> held = std::move(open_.front().held);
    open_.pop_front();
    ++closed_;
    combine();
    for (const Call& call : held) {
      call();
    }
  }

 private:
  struct End {
    Int arrived = 0;
    std::vector<Call> held;
  };

  Int processors_;
  std::vector<std::uint32_t> passed_;  ///< by processor: how many ends
  std::uint32_t closed_ = 0;
  std::deque<End> open_;
};

}  // namespace parlance::interpret
