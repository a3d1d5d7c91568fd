#pragma once

#include "backends/interpret/schedule/board.h"
#include "backends/interpret/schedule/ready_set.h"

namespace parlance::interpret {

/// Runs the processors' plans in logical time, each as far as it can go: messages share nothing, so order is free.
class TickScheduler final : public Board {
 public:
  TickScheduler(const ir::Program& program, const Setup& setup, TimingModel& model, const Budget& budget, Pulse pulse);

  void run(Piece piece) override;

 private:
  [[nodiscard]] double microseconds(Time span) const override { return model_.microseconds(span); }

  void drain();
  bool resume_throttled();
  void advance(std::int32_t processor, Task& task);

  // Each returns false if the processor must wait, and otherwise has finished the event.
  bool start(std::int32_t processor, Task& task, const Operation& operation);
  bool send(std::int32_t processor, Task& task, const Operation& operation);
  bool receive(std::int32_t processor, Task& task, const Operation& operation);
  bool meet(std::int32_t processor, Task& task, const Operation& operation);
  void multicast(std::int32_t processor, Task& task, const Operation& operation);
  void finish_waiting(std::int32_t processor, Task& task, const Operation& operation, Time released);

  bool deliver(std::int32_t receiver, const Posting& send, Task& sender);

  void settle_awaited(std::int32_t processor, NameId name) {
    if (settles_await(processor, name)) {
      release(processor, task_of(processor).pending.last_arrival);
    }
  }

  void release(std::int32_t processor, Time time) {
    Task& task = task_of(processor);
    task.state = Task::kReleased;
    task.released = time;
    ready_.insert(static_cast<std::size_t>(processor));
  }

  // tick_scheduler_collectives.cpp
  Time delivery_of(const Meeting& meeting, const Attendance& attendance);
  void start_collective(std::int32_t processor, Task& task, const Operation& operation);
  void finish_awaiting_names(std::int32_t processor, Task& task, const Operation& operation);
  bool confer(std::int32_t processor, const Operation& operation);

  void complete(std::int32_t processor, Task& task, const Operation& operation, Time ready, bool is_idle = false) {
    const Time posted = task.next_post();
    task.done = std::max(posted + (is_idle && operation.pace.may_be_free ? 0 : operation.pace.cost), ready);
    task.gap = static_cast<std::int32_t>(operation.pace.gap);
    if (setup_.listener != nullptr) [[unlikely]] {
      publish(processor, *task.at, operation, posted, task.done);
    }
  }

  TimingModel& model_;
  ReadySet ready_;
  std::deque<std::int32_t> throttled_;  ///< each at most once; some may have been woken since
  std::vector<bool> is_listed_as_throttled_;
  std::uint32_t furthest_ahead_;
};

}  // namespace parlance::interpret
