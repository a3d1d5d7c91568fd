#pragma once

#include <deque>
#include <functional>
#include <map>
#include <vector>

#include "backends/interpret/schedule/by_name.h"
#include "backends/interpret/schedule/call_order.h"
#include "backends/interpret/schedule/mailboxes.h"
#include "backends/interpret/schedule/pending_collectives.h"
#include "backends/interpret/schedule/performer.h"
#include "runtime/values/error.h"

namespace parlance::interpret {

/// Matched sends and receives of different sizes, from one pair of statements.
struct SizeMismatch {
  std::int32_t sender = 0;  ///< these four are of the first
  std::int32_t receiver = 0;
  Int sent = 0;
  Int expected = 0;
  Int count = 0;
};

/// The state of a run, and all that is done alike in logical time and on a modelled machine. The two schedulers add the
/// order in which processors go, and when their messages arrive.
class Board {
 public:
  /// Is told how many entries have been done since it was last called.
  using Pulse = std::function<void(std::size_t)>;

  Board(const ir::Program& program, const Setup& setup, const Budget& budget, Pulse pulse);
  virtual ~Board() = default;

  /// Goes on until no processor can without the next piece. Throws Error for a run error, which belongs to `site()`.
  virtual void run(Piece piece) = 0;

  [[nodiscard]] virtual std::vector<PathShare> critical_path() const { return {}; }

  /// What to call a posting with a negative tag.
  [[nodiscard]] virtual const char* collective_noun() const { return "multicast"; }

  /// Whether a pending collective that is not finished needs a member that has not started it, even in mid-run.
  [[nodiscard]] virtual bool collectives_finish_at_once() const { return true; }

  /// Tells the listener on which events processors are stuck.
  void publish_unfinished() const;

  [[nodiscard]] const std::vector<Task>& tasks() const { return tasks_; }
  [[nodiscard]] const Mailboxes& mailboxes() const { return mailboxes_; }
  [[nodiscard]] const Operation& operation_of(const Task& task) const {
    return operations_of(task)[task.at->operation];
  }

  /// Of the entry that the processor is in.
  [[nodiscard]] std::int32_t peer_of(std::int32_t processor) const {
    const Task& task = tasks_[static_cast<std::size_t>(processor)];
    return operation_of(task).peer_in(*task.at, processor);
  }

  [[nodiscard]] const PendingCollectives& shares() const { return shares_; }
  [[nodiscard]] const CallOrder& call_order() const { return call_order_; }
  void for_each_pending(std::int32_t processor, const std::function<void(NameId, const Pending&)>& visit) const;

  /// By the sites of the send and of the receive.
  [[nodiscard]] const std::map<std::pair<SiteId, SiteId>, SizeMismatch>& mismatches() const { return mismatches_; }

  /// Pieces that blocked processors keep from being freed.
  [[nodiscard]] std::size_t pieces_held() const { return pieces_.size(); }
  [[nodiscard]] SiteId site() const;
  [[nodiscard]] Int current_processor() const { return current_; }
  [[nodiscard]] Int messages() const { return messages_; }
  [[nodiscard]] double bytes() const { return static_cast<double>(bytes_); }

 protected:
  /// When a blocked processor began its entry.
  [[nodiscard]] virtual Time posted_by(std::size_t processor) const { return tasks_[processor].next_post(); }

  /// Of the send that the processor is in.
  [[nodiscard]] virtual std::uint32_t sequence_of(std::size_t processor) const { return tasks_[processor].sends - 1; }

  /// What `elapsed_usecs` makes of a span of time.
  [[nodiscard]] virtual double microseconds(Time span) const = 0;

  [[nodiscard]] Task& task_of(std::int32_t processor) { return tasks_[static_cast<std::size_t>(processor)]; }
  [[nodiscard]] const Operation* operations_of(const Task& task) const {
    return pieces_[task.piece - 1 - first_piece_].operations.data();
  }

  void add_piece(Piece piece) { pieces_.push_back(std::move(piece)); }

  /// Returns whether the processor has an entry to do.
  bool begin_next_piece(std::int32_t processor, Task& task) {
    return task.at != task.end || look_for_entries(processor, task);
  }

  void drop_finished_pieces();

  void count_entry() {
    if (--until_pulse_ == 0) [[unlikely]] {
      until_pulse_ = kEntriesBetweenPulses;
      pulse_(kEntriesBetweenPulses);
    }
  }

  static void count_bytes(Int& counter, Int bytes) {
    if (__builtin_add_overflow(counter, bytes, &counter)) [[unlikely]] {
      throw Error("integer overflow: a task's count of bytes does not fit in 64 bits");
    }
  }

  void count_in_totals(Int size) {
    ++messages_;
    bytes_ += size;
  }

  static void count_sent(Task& task, Int size) {
    ++task.counts.messages_sent;
    count_bytes(task.counts.bytes_sent, size);
  }

  static void count_received(Task& task, Int size) {
    ++task.counts.messages_received;
    count_bytes(task.counts.bytes_received, size);
  }

  static void count_awaited(Task& task, Pending& pending) {
    task.counts.messages_received += pending.receives;
    count_bytes(task.counts.bytes_received, pending.bytes);
    pending = {};
  }

  Pending& pending_of(std::int32_t processor, NameId name) {
    if (name != kUnnamed) [[unlikely]] {
      return named_.of(processor, name);
    }
    return task_of(processor).pending;
  }

  /// Those that an AWAIT covers and that anybody has used, kUnnamed among them.
  template <typename Visit>
  void for_each_name_in(NameId awaited, Visit visit) {
    if (awaited == kUnnamed || named_.is_used(awaited)) {
      visit(awaited);
    }
    for (std::size_t i = 0; awaited == kUnnamed && i < named_.used().size(); ++i) {
      visit(named_.used()[i]);
    }
  }

  bool can_end_await(std::int32_t processor, const Task& task, const Operation& await) {
    return has_plain_awaits_ ? task.pending.unmatched == 0 : has_all_settled(processor, await.name);
  }

  /// One of its pending operations needs no more waiting for. Returns whether that ends an AWAIT that it is blocked in.
  bool settles_await(std::int32_t processor, NameId name) {
    const Task& task = task_of(processor);
    return --pending_of(processor, name).unmatched == 0 && task.state == Task::kBlocked &&
           operation_of(task).verb == Verb::kAwait &&
           (has_plain_awaits_ || has_all_settled(processor, operation_of(task).name));
  }

  // board_pending.cpp
  ShareId start_share(std::int32_t processor, const Task& task, const Operation& operation);
  bool has_all_settled(std::int32_t processor, NameId awaited);

  /// In the order of their posting. The list lasts until the next call.
  const std::vector<ShareId>& shares_awaited(std::int32_t processor, NameId awaited);

  /// Returns when it finished.
  Time take_share(ShareId id);

  /// Of the loop with that end. It is 0 while the processor is outside.
  Int& counter_of(std::int32_t processor, const Operation& end) {
    const auto level = static_cast<std::size_t>(end.tag);
    if (level >= loop_counters_.size()) [[unlikely]] {
      add_loop_counters(level + 1);
    }
    return loop_counters_[level][static_cast<std::size_t>(processor)];
  }

  /// At a kRepeat. It leaves `at` one short of the next entry, as the others do.
  void repeat(std::int32_t processor, Task& task, const Operation& end) {
    Int& done = counter_of(processor, end);
    done = done + 1 < end.amount ? done + 1 : 0;
    task.at -= done > 0 ? task.at->offset + 1 : 0;
  }

  void note_mismatch(std::int32_t receiver, const Posting& send, const Posting& receive);

  /// kEndTable, kDeclare and the edges of loops and warm-ups, which are no events.
  void pass_boundary(std::int32_t processor, Task& task, const Operation& operation);

  /// All that kPerform and kLocal do, but for the time that they take.
  void act_locally(std::int32_t processor, Task& task, const Operation& operation);

  /// `done` is absent for an event that never will be.
  void publish(std::int32_t processor, Entry entry, const Operation& operation, Time posted,
               std::optional<Time> done) const;

  /// The tops of a processor's two stacks of counters; 0 if empty.
  struct Stacks {
    std::uint32_t stored = 0;
    std::uint32_t before_warmup = 0;
  };

  Stacks& stacks_of(std::int32_t processor);
  void save(Task& task, std::uint32_t& stack);
  void resume(Task& task, std::uint32_t& stack);

  const Setup& setup_;
  const Budget& budget_;
  std::vector<Task> tasks_;
  Mailboxes mailboxes_;
  PendingCollectives shares_;
  Performer performer_;
  std::int32_t current_ = 0;

  /// The program has neither names nor asynchronous collectives, so an AWAIT takes just `Task::pending`.
  const bool has_plain_awaits_;

 private:
  static constexpr std::size_t kEntriesBetweenPulses = 1 << 15;

  struct Saved {
    Counts counts;
    std::uint32_t below = 0;
  };

  bool look_for_entries(std::int32_t processor, Task& task);
  void add_loop_counters(std::size_t levels);

  Pulse pulse_;
  std::deque<Piece> pieces_;
  std::uint32_t first_piece_ = 0;
  std::vector<std::vector<Int>> loop_counters_;  ///< by level and processor
  std::vector<Stacks> stacks_;                   ///< empty until one is used
  std::vector<Saved> saved_{1};
  std::uint32_t free_saved_ = 0;
  std::map<SiteId, std::vector<Int>> touch_cursors_;
  ByName<Pending> named_;
  std::vector<ShareId> awaited_shares_;
  CallOrder call_order_;
  std::map<std::pair<SiteId, SiteId>, SizeMismatch> mismatches_;
  std::size_t until_pulse_ = kEntriesBetweenPulses;
  Int messages_ = 0;
  __int128 bytes_ = 0;
};

}  // namespace parlance::interpret
