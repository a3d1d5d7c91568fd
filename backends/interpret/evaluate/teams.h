#pragma once

#include <functional>
#include <optional>

#include "backends/interpret/evaluate/selector.h"

namespace parlance::interpret {

/// The tasks of a collective statement for which GROUPED BY gives one value, or all of them if it has none.
class Team {
 public:
  /// Is given each team that has a source, at a cost that follows the tasks and not their product with the teams.
  /// `targets` is null if the statement has none.
  static void for_each(Scope& scope, Selector& selector, const ir::Tasks& sources, const ir::Tasks* targets,
                       const ir::GroupKey& key, const std::function<void(Team&)>& take);

  [[nodiscard]] const plan::TaskSet& sources() const { return sources_; }
  [[nodiscard]] bool has_fixed_targets() const { return has_fixed_targets_; }

  /// Gives the sources' variable that value. The result lasts until the next call. Throws Error if the source names
  /// only tasks of other teams.
  const plan::TaskSet& targets_of(Int source);

  /// Of all its sources together.
  [[nodiscard]] plan::TaskSet all_targets();

 private:
  Team(Scope& scope, Selector& selector, const ir::Tasks& sources, const ir::Tasks* targets);

  const plan::TaskSet& within_team(const plan::TaskSet& named);

  Scope& scope_;
  Selector& selector_;
  std::optional<ir::VariableId> variable_;
  const ir::Tasks* target_description_;
  bool has_fixed_targets_;
  std::optional<plan::TaskSet> named_;  ///< if that is the same for all sources, once one has asked

  plan::TaskSet sources_;
  std::optional<Int> key_;
  plan::TaskSet tasks_;  ///< that have the key
  plan::TaskSet targets_;
  bool knows_targets_ = false;
};

}  // namespace parlance::interpret
