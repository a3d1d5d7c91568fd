#pragma once

#include <deque>
#include <functional>
#include <map>
#include <vector>

#include "backends/interpret/schedule/mailboxes.h"
#include "backends/interpret/schedule/performer.h"
#include "backends/interpret/schedule/ready_set.h"

namespace parlance::interpret {

/// Matched sends and receives of different sizes, from one pair of statements.
struct SizeMismatch {
  std::int32_t sender = 0;  ///< these four are of the first
  std::int32_t receiver = 0;
  Int sent = 0;
  Int expected = 0;
  Int count = 0;
};

/// Runs the processors' plans, each as far as it can go, and matches their messages.
class Scheduler {
 public:
  /// `pulse` is told how many entries have been done since it was last called.
  Scheduler(const ir::Program& program, const Setup& setup, TimingModel& model, const Budget& budget,
            std::function<void(std::size_t)> pulse);

  /// Goes on until no processor can. Throws Error for a run error, which belongs to `site()`.
  void run(Piece piece);

  /// Tells the listener on which events processors are stuck.
  void publish_unfinished() const;

  [[nodiscard]] const std::vector<Task>& tasks() const { return tasks_; }
  [[nodiscard]] const Mailboxes& mailboxes() const { return mailboxes_; }
  [[nodiscard]] const Operation& operation_of(const Task& task) const {
    return operations_of(task)[task.at->operation];
  }

  /// By the sites of the send and of the receive.
  [[nodiscard]] const std::map<std::pair<SiteId, SiteId>, SizeMismatch>& mismatches() const { return mismatches_; }

  /// Pieces that blocked processors keep from being freed.
  [[nodiscard]] std::size_t pieces_held() const { return pieces_.size(); }
  [[nodiscard]] SiteId site() const;
  [[nodiscard]] Int current_processor() const { return current_; }
  [[nodiscard]] Int messages() const { return messages_; }
  [[nodiscard]] double bytes() const { return static_cast<double>(bytes_); }

 private:
  struct Saved {
    Counts counts;
    std::uint32_t below = 0;
  };

  [[nodiscard]] const Operation* operations_of(const Task& task) const {
    return pieces_[task.piece - 1 - first_piece_].operations.data();
  }

  void drain();
  bool resume_throttled();
  void advance(std::int32_t processor, Task& task);
  bool begin_next_piece(std::int32_t processor, Task& task);
  void drop_finished_pieces();

  // Each returns false if the processor must wait, and otherwise has finished the event.
  bool start(std::int32_t processor, Task& task, const Operation& operation);
  bool send(std::int32_t processor, Task& task, const Operation& operation);
  bool receive(std::int32_t processor, Task& task, const Operation& operation);
  bool meet(std::int32_t processor, Task& task, const Operation& operation);
  void multicast(std::int32_t processor, Task& task, const Operation& operation);
  void act_locally(std::int32_t processor, Task& task, const Operation& operation);
  void finish_waiting(std::int32_t processor, Task& task, const Operation& operation, Time released);

  bool deliver(std::int32_t receiver, const Posting& send, Task& sender);
  void note_arrival(Task& receiver, const Posting& send);
  void note_mismatch(std::int32_t receiver, const Posting& send, const Posting& receive);
  void settle_awaited(std::int32_t processor);
  void release(std::int32_t processor, Time time);

  void complete(std::int32_t processor, Task& task, const Operation& operation, Time ready) {
    const Time posted = task.next_post();
    task.done = std::max(posted + operation.pace.cost, ready);
    task.gap = static_cast<std::int32_t>(operation.pace.gap);
    if (setup_.listener != nullptr) [[unlikely]] {
      publish(processor, *task.at, operation, posted, task.done);
    }
  }

  /// `done` is absent for an event that never will be.
  void publish(std::int32_t processor, Entry entry, const Operation& operation, Time posted,
               std::optional<Time> done) const;

  void save(Task& task, std::uint32_t& stack);
  void resume(Task& task, std::uint32_t& stack);

  const Setup& setup_;
  TimingModel& model_;
  const Budget& budget_;
  std::function<void(std::size_t)> pulse_;
  std::vector<Task> tasks_;
  Mailboxes mailboxes_;
  ReadySet ready_;
  std::deque<std::int32_t> throttled_;  ///< each at most once; some may have been woken since
  std::vector<bool> is_listed_as_throttled_;
  std::uint32_t furthest_ahead_;
  std::deque<Piece> pieces_;
  std::uint32_t first_piece_ = 0;
  std::vector<Saved> saved_{1};
  std::uint32_t free_saved_ = 0;
  std::map<SiteId, std::vector<Int>> touch_cursors_;
  Performer performer_;
  std::map<std::pair<SiteId, SiteId>, SizeMismatch> mismatches_;
  std::int32_t current_ = 0;
  std::size_t until_pulse_;
  Int messages_ = 0;
  __int128 bytes_ = 0;
};

}  // namespace parlance::interpret
