#pragma once

#include <deque>
#include <span>
#include <vector>

#include "backends/interpret/evaluate/scope.h"

namespace parlance::interpret {

/// Computes an integer expression for many tasks at once, so that its tree is walked once for all of them and what does
/// not depend on the task is computed once. The expression must draw no random number.
class Batches {
 public:
  /// Small enough for a few columns to stay in the first-level cache.
  static constexpr std::size_t kSize = 512;

  /// What takes a different value for each task. Absent: MY TASK.
  using Varying = std::optional<ir::VariableId>;

  explicit Batches(Scope& scope) : scope_(scope) {}

  /// `tasks` is not empty.
  void compute(const ir::Expression& expression, Varying varying, std::span<const Int> tasks,
               std::vector<Int>& results);

  /// Keeps the tasks, which ascend, for which the condition holds.
  void filter(const ir::Condition& condition, Varying varying, std::vector<Int>& tasks);

 private:
  /// One value for each task, or a single one if all have the same.
  using Column = std::vector<Int>;

  /// Borrows a column until the end of a scope.
  class Scratch {
   public:
    explicit Scratch(Batches& batches);
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() { --batches_.borrowed_; }

    Column& column;

   private:
    Batches& batches_;
  };

  void evaluate(const ir::Expression& expression, std::span<const Int> tasks, Column& result);
  void evaluate(const ir::Chain& chain, std::span<const Int> tasks, Column& result);
  template <typename Function>
  void evaluate_call(const std::vector<ir::Expression>& arguments, std::span<const Int> tasks, Column& result,
                     Function function);
  void keep(const ir::Condition& condition, Column& tasks);
  void keep(const ir::Comparison& comparison, Column& tasks);
  void keep_any(const ir::Junction& junction, Column& tasks);
  template <typename Node>
  [[nodiscard]] bool varies(const Node& node) const;
  void become(Int task) { (varying_ ? scope_.variables[*varying_] : scope_.my_task) = task; }

  Scope& scope_;
  Varying varying_;
  std::deque<Column> scratch_;
  std::size_t borrowed_ = 0;
};

}  // namespace parlance::interpret
