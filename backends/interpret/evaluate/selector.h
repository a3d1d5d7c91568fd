#pragma once

#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "backends/interpret/evaluate/batches.h"
#include "compiler/ir/solver.h"

namespace parlance::interpret {

/// A task of the description that is walked first, and one that the other names for it.
struct Pair {
  std::int32_t outer;
  std::int32_t inner;
};

/// Turns task descriptions into tasks, at a cost that follows how many they name wherever the solver can help.
class Selector {
 public:
  /// Is told of work done, in rough units of one task, so that a long statement can be interrupted.
  using Pulse = std::function<void(std::size_t)>;

  Selector(Scope& scope, Pulse pulse);

  /// `other` is what ALL OTHER TASKS leaves out.
  plan::TaskSet members(const ir::Tasks& tasks, Int other = -1);

  /// Those of `candidates` for which the condition holds, each being tried.
  plan::TaskSet scan(const ir::Condition& condition, Batches::Varying varying, const plan::TaskSet& candidates);

  /// Whether the second description names the same tasks for each of the first's.
  bool is_fixed(const ir::Tasks& outer, const ir::Tasks& inner);

  /// Passes on the pairs of `outer_tasks`, which are some of `outer`'s, a few at a time and ascending. `announce` is
  /// given their number first, if that is known.
  void for_pairs(const ir::Tasks& outer, const plan::TaskSet& outer_tasks, const ir::Tasks& inner,
                 const std::function<void(double)>& announce, const std::function<void(std::span<const Pair>)>& take);

  struct Keyed {
    Int key;
    Int task;

    auto operator<=>(const Keyed&) const = default;
  };

  /// The tasks with their values of the key, in which `variable` stands for each; ascending.
  std::vector<Keyed> sorted_by(const ir::Expression& key, Batches::Varying variable, const plan::TaskSet& tasks);

  void pulse(std::size_t work) const { pulse_(work); }

  plan::TaskSet& group(ir::VariableId id) { return groups_[id]; }

 private:
  struct Analysis {
    bool is_fixed = false;
    std::optional<ir::Solution> solution;
    std::vector<const ir::Expression*> alternatives;  ///< if the description is only a list of these
  };

  Analysis& analysis_of(const ir::Tasks& tasks, std::optional<ir::VariableId> outer_variable = std::nullopt);
  plan::TaskSet such_that(const ir::Tasks& tasks, const ir::Condition& condition);
  bool add_pairs_in_batch(const ir::Tasks& outer, const Analysis& inner, std::span<const Int> tasks);

  Scope& scope_;
  Batches batches_;
  Pulse pulse_;
  std::unordered_map<ir::VariableId, plan::TaskSet> groups_;
  std::unordered_map<const ir::Tasks*, Analysis> analyses_;
  std::vector<std::vector<Int>> columns_;
  std::vector<Int> candidates_;
  std::vector<Int> outer_batch_;
  std::vector<Pair> pairs_;
};

/// Those in both.
[[nodiscard]] plan::TaskSet common_to(const plan::TaskSet& some, const plan::TaskSet& others);

}  // namespace parlance::interpret
