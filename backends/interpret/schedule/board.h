#pragma once

#include <deque>
#include <functional>
#include <map>
#include <vector>

#include "backends/interpret/schedule/mailboxes.h"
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

 protected:
  /// When a blocked processor began its entry.
  [[nodiscard]] virtual Time posted_by(std::size_t processor) const { return tasks_[processor].next_post(); }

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

  static void count_awaited(Task& task) {
    task.counts.messages_received += task.pending_receives;
    count_bytes(task.counts.bytes_received, task.pending_bytes);
    task.pending_sends = task.pending_receives = task.pending_bytes = task.last_arrival = 0;
    task.matched_sender = Task::kNobody;
  }

  static void note_pending(Task& task, Int& count, SiteId site) {
    task.first_pending = task.pending_sends + task.pending_receives == 0 ? site : task.first_pending;
    ++count;
  }

  static void note_sender(Task& receiver, std::int32_t sender) {
    const bool is_only_sender = receiver.matched_sender == Task::kNobody || receiver.matched_sender == sender;
    receiver.matched_sender = is_only_sender ? sender : Task::kSeveral;
  }

  /// At a kRepeat. It leaves `at` one short of the next entry, as the others do.
  static void repeat(Task& task, Int count) {
    const Int left = count_in(task.at[1]) - 1;
    task.at[1] = counter_of(left > 0 ? left : count);
    task.at += left > 0 ? -task.at->peer - 1 : 1;
  }

  void note_mismatch(std::int32_t receiver, const Posting& send, const Posting& receive);

  /// kEndTable and the edges of loops and warm-ups, which are no events.
  void pass_boundary(std::int32_t processor, Task& task, const Operation& operation);

  /// All that kPerform and kLocal do, but for the time that they take.
  void act_locally(std::int32_t processor, Task& task, const Operation& operation);

  /// `done` is absent for an event that never will be.
  void publish(std::int32_t processor, Entry entry, const Operation& operation, Time posted,
               std::optional<Time> done) const;

  void save(Task& task, std::uint32_t& stack);
  void resume(Task& task, std::uint32_t& stack);

  const Setup& setup_;
  const Budget& budget_;
  std::vector<Task> tasks_;
  Mailboxes mailboxes_;
  std::int32_t current_ = 0;

 private:
  static constexpr std::size_t kEntriesBetweenPulses = 1 << 15;

  struct Saved {
    Counts counts;
    std::uint32_t below = 0;
  };

  bool look_for_entries(std::int32_t processor, Task& task);

  Pulse pulse_;
  std::deque<Piece> pieces_;
  std::uint32_t first_piece_ = 0;
  std::vector<Saved> saved_{1};
  std::uint32_t free_saved_ = 0;
  std::map<SiteId, std::vector<Int>> touch_cursors_;
  Performer performer_;
  std::map<std::pair<SiteId, SiteId>, SizeMismatch> mismatches_;
  std::size_t until_pulse_ = kEntriesBetweenPulses;
  Int messages_ = 0;
  __int128 bytes_ = 0;
};

}  // namespace parlance::interpret
