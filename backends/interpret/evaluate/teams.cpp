#include "backends/interpret/evaluate/teams.h"

#include <algorithm>

#include "runtime/plan/collective_shapes.h"

namespace parlance::interpret {

Team::Team(Scope& scope, Selector& selector, const ir::Tasks& sources, const ir::Tasks* targets)
    : scope_(scope),
      selector_(selector),
      variable_(sources.variable),
      target_description_(targets),
      has_fixed_targets_(targets != nullptr && selector.is_fixed(sources, *targets)) {}

void Team::for_each(Scope& scope, Selector& selector, const ir::Tasks& sources, const ir::Tasks* targets,
                    const ir::GroupKey& key, const std::function<void(Team&)>& take) {
  const plan::TaskSet all_sources = selector.members(sources);
  if (all_sources.empty()) {
    return;
  }
  Team team(scope, selector, sources, targets);
  if (!key) {
    team.sources_ = all_sources;
    take(team);
    return;
  }
  const std::vector<Selector::Keyed> keyed = selector.sorted_by(
      *key, sources.variable, targets != nullptr ? plan::TaskSet::all(scope.num_tasks()) : all_sources);
  for (auto each = keyed.begin(); each != keyed.end();) {
    team.key_ = each->key;
    team.sources_ = team.tasks_ = {};
    team.knows_targets_ = false;
    for (; each != keyed.end() && each->key == team.key_; ++each) {
      team.tasks_.append(each->task);
      if (all_sources.contains(each->task)) {
        team.sources_.append(each->task);
      }
    }
    if (!team.sources_.empty()) {
      take(team);
    }
  }
}

const plan::TaskSet& Team::within_team(const plan::TaskSet& named) {
  const bool are_all_others = std::holds_alternative<ir::OtherTasks>(target_description_->set);
  knows_targets_ = true;
  return targets_ = key_ ? plan::targets_in_group(named, tasks_, *key_, are_all_others) : named;
}

const plan::TaskSet& Team::targets_of(Int source) {
  scope_.bind(variable_, source);
  if (!has_fixed_targets_) {
    return within_team(selector_.members(*target_description_, source));
  }
  if (!named_) {
    named_ = selector_.members(*target_description_);
  }
  return knows_targets_ ? targets_ : within_team(*named_);
}

plan::TaskSet Team::all_targets() {
  if (has_fixed_targets_) {
    return targets_of(sources_.lowest());
  }
  plan::TaskSetUnion named;
  for (const Int source : sources_) {
    named.add(targets_of(source));
    selector_.pulse(1);
  }
  return named.result();
}

}  // namespace parlance::interpret
