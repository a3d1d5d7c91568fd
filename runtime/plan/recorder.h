#pragma once

#include <functional>
#include <vector>

#include "runtime/plan/operations.h"

namespace parlance::plan {

/// Numbers the loop iterations of a whole program in order, planned or folded, so it is the same on all processors.
using Step = std::uint64_t;

/// Holds the operations of a plan, within bounded memory.
///
/// A survey keeps the plan only if it is small, and notes the steps at which to cut a large one. The processors then
/// pool their cuts and plan again, handing a piece to the executor at each cut, so that they pause together.
class Recorder {
 public:
  /// In operations. A piece is at most this large too, apart from timed loops and single iterations.
  static constexpr std::size_t kDefaultCapacity = std::size_t{1} << 18;

  using Consumer = std::function<void(const Piece&)>;

  /// A place to which a loop can jump back.
  struct Position {
    std::size_t operations = 0;
    std::uint64_t weight = 0;
    std::uint64_t pieces = 0;
    Step step = 0;
  };

  /// A survey.
  explicit Recorder(std::size_t capacity = kDefaultCapacity);

  /// `cuts` ascend.
  Recorder(std::vector<Step> cuts, Consumer consumer, std::size_t capacity = kDefaultCapacity);

  /// `weight` is the memory that the operation takes, in plain operations.
  void add(Operation operation, std::uint64_t weight = 1);
  std::size_t capture(std::initializer_list<Int> values);

  /// Starts an iteration; the only time at which a piece can end.
  void step();

  /// No piece ends between these two.
  void hold() { ++holds_; }
  void release() { --holds_; }

  [[nodiscard]] Position position() const { return {added_, weight_, pieces_, step_}; }
  [[nodiscard]] bool can_return_to(const Position& start) const { return start.pieces == pieces_; }
  [[nodiscard]] bool fits_since(const Position& start) const { return weight_ - start.weight <= capacity_; }

  /// Numbers the next iteration as if it came right after `step`, so that it meets the cuts that follow again.
  void rewind_to(Step step);

  /// Counts the steps since `start` that many times more. Cuts among them fall at the next step.
  void skip_repeats(Step start, Int times);

  /// Null if it is no longer held.
  Operation* operation_at(const Position& position);

  /// Hands over the last piece.
  void finish();

  /// After a survey: the plan, unless it was too large.
  [[nodiscard]] const Piece* whole_plan() const { return keeps_ ? &piece_ : nullptr; }
  [[nodiscard]] const std::vector<Step>& cuts() const { return cuts_; }

 private:
  void note_cut();

  std::size_t capacity_;
  Consumer consumer_;
  std::vector<Step> cuts_;
  std::size_t next_cut_ = 0;
  Piece piece_;
  bool keeps_ = true;
  int holds_ = 0;
  std::size_t added_ = 0;  ///< to this piece, kept or not
  std::uint64_t weight_ = 0;
  std::uint64_t pieces_ = 0;
  Step step_ = 0;
  Position last_noted_;
};

}  // namespace parlance::plan
