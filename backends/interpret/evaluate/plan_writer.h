#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "backends/interpret/budget.h"
#include "backends/interpret/joint_plan.h"

namespace parlance::interpret {

/// Collects entries statement by statement, and sorts them by processor into pieces of bounded size.
///
/// Without a consumer it is a survey: it keeps the plan only while that is small enough to be one piece.
class PlanWriter {
 public:
  using Consumer = std::function<void(Piece)>;

  /// A place to which loops can jump back.
  struct Position {
    std::size_t entries = 0;
    std::uint64_t pieces = 0;
    double work = 0;
  };

  PlanWriter(Int num_tasks, const Budget& budget, Consumer consumer = {});

  [[nodiscard]] const Budget& budget() const { return budget_; }

  /// `extra_bytes` is what the operation points to.
  std::uint32_t share(Operation operation, std::size_t extra_bytes = 0);

  void add(Int processor, std::uint32_t operation, Int peer = 0) {
    if (!warmups_.empty()) [[unlikely]] {
      join_warmups(processor);
    }
    push(processor, operation, static_cast<std::int32_t>(peer));
  }

  /// The processor does its last entry `count` times in all.
  void repeat_last(Int processor, Int count);

  /// Each processor does its entries since `start` `count` times in all.
  void repeat_since(const Position& start, Int count);

  /// A loop whose counts the scheduler decides at `meeting`. Until `end_batches`, no piece ends.
  void begin_batches(const plan::TaskSet& processors, Operation begin, Operation meeting);
  void end_batches(const plan::TaskSet& processors);

  /// Only the processors that do something in a warm-up enter and leave it.
  void begin_warmup() { warmups_.emplace_back(); }
  void end_warmup();
  [[nodiscard]] bool in_warmup() const { return !warmups_.empty(); }

  /// Throws Error if one statement with that many entries could not be held.
  void expect(double entries) const;

  /// Between statements; the only time at which a piece can end.
  void step() {
    stretch_start_ = added_;
    if (weight_ + added_ > capacity_ && !batch_start_) [[unlikely]] {
      overflow();
    }
  }

  [[nodiscard]] Position position() const { return {added_, pieces_, work()}; }
  [[nodiscard]] bool can_return_to(const Position& start) const { return start.pieces == pieces_; }

  /// How many entries running the plan so far goes through.
  [[nodiscard]] double work() const { return earlier_work_ + static_cast<double>(added_); }

  /// The last piece; after a survey, the whole plan if it was kept.
  [[nodiscard]] std::optional<Piece> finish();

 private:
  struct Unsorted {
    std::int32_t processor;
    std::uint32_t operation;
    std::int32_t peer;
  };

  void push(Int processor, std::uint32_t operation, std::int32_t peer) {
    if (++added_ % kCheckInterval == 0) [[unlikely]] {
      check_stretch();
    }
    if (keeps_) {
      unsorted_.push_back({static_cast<std::int32_t>(processor), operation, peer});
    }
  }

  static constexpr std::size_t kCheckInterval = 1 << 16;

  void measure_since(std::size_t start);
  void check_stretch();
  void overflow();
  void drop();
  void join_warmups(Int processor);
  std::uint32_t repeat_operation(Int count, std::int32_t level);

  /// One above those of the loops in it, so that no two that a processor is in have the same.
  [[nodiscard]] std::int32_t level_of_loop_from(std::size_t start) const;
  void note_end_of_loop(std::int32_t level);
  Piece sorted();

  std::size_t num_tasks_;
  const Budget& budget_;
  Consumer consumer_;
  std::size_t capacity_;
  bool keeps_ = true;
  std::vector<Operation> operations_;
  std::vector<Unsorted> unsorted_;
  std::size_t added_ = 0;   ///< entries in this piece, kept or not
  std::size_t weight_ = 0;  ///< the rest of its memory, in entries
  std::size_t stretch_start_ = 0;
  std::uint64_t pieces_ = 0;
  double earlier_work_ = 0;
  std::optional<std::uint32_t> last_repeat_;
  std::vector<std::size_t> loop_ends_;              ///< of the last loop of each level
  std::vector<std::uint32_t> lengths_;              ///< by processor; all 0 between uses
  std::vector<std::vector<std::int32_t>> warmups_;  ///< who has entered each
  std::vector<std::uint16_t> warmup_depths_;
  std::optional<std::uint32_t> last_entrance_;
  std::optional<std::size_t> batch_start_;  ///< the entry after its meetings
};

}  // namespace parlance::interpret
