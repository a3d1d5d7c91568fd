#include "backends/interpret/evaluate/selector.h"

#include <algorithm>

#include "backends/interpret/evaluate/rules.h"
#include "compiler/ir/walk.h"
#include "runtime/values/error.h"
#include "runtime/values/overloaded.h"

namespace parlance::interpret {
namespace {

using plan::TaskSet;

template <typename Take>
void in_batches(const TaskSet& tasks, std::vector<Int>& batch, Take take) {
  batch.clear();
  for (const TaskSet::Interval& interval : tasks.intervals()) {
    for (Int task = interval.begin; task < interval.end;) {
      const std::size_t filled = batch.size();
      batch.resize(std::min(Batches::kSize, filled + static_cast<std::size_t>(interval.end - task)));
      for (Int& slot : std::span(batch).subspan(filled)) {
        slot = task++;
      }
      if (batch.size() == Batches::kSize) {
        take();
        batch.clear();
      }
    }
  }
  if (!batch.empty()) {
    take();
  }
}

/// False unless the rule is `v = e`, or several of those joined by "or".
bool add_alternatives(const ir::Rule& rule, std::vector<const ir::Expression*>& alternatives) {
  if (rule.kind == ir::Rule::kCompared && rule.relation == ir::Relation::kEqual) {
    alternatives.push_back(rule.operand);
    return true;
  }
  return rule.kind == ir::Rule::kAnyOf &&
         std::ranges::all_of(rule.parts, [&](const ir::Rule& part) { return add_alternatives(part, alternatives); });
}

}  // namespace

TaskSet common_to(const TaskSet& some, const TaskSet& others) {
  TaskSet common;
  auto theirs = others.intervals().begin();
  for (const TaskSet::Interval& mine : some.intervals()) {
    for (; theirs != others.intervals().end() && theirs->begin < mine.end; ++theirs) {
      common.append({std::max(mine.begin, theirs->begin), std::min(mine.end, theirs->end)});
      if (theirs->end > mine.end) {
        break;
      }
    }
  }
  return common;
}

Selector::Selector(Scope& scope, Pulse pulse) : scope_(scope), batches_(scope), pulse_(std::move(pulse)) {}

Selector::Analysis& Selector::analysis_of(const ir::Tasks& tasks, std::optional<ir::VariableId> outer_variable) {
  const auto [entry, is_new] = analyses_.try_emplace(&tasks);
  Analysis& analysis = entry->second;
  if (!is_new) {
    return analysis;
  }
  analysis.is_fixed = !std::holds_alternative<ir::OtherTasks>(tasks.set) && !ir::Uses(tasks).mentions(outer_variable);
  if (const auto* one = std::get_if<ir::OneTask>(&tasks.set)) {
    analysis.alternatives = {&one->task};
  } else if (const auto* such = std::get_if<ir::TasksSuchThat>(&tasks.set)) {
    analysis.solution = ir::solve(such->condition, *tasks.variable);
    if (!analysis.solution->exact || !add_alternatives(analysis.solution->rule, analysis.alternatives)) {
      analysis.alternatives.clear();
    }
  }
  return analysis;
}

bool Selector::is_fixed(const ir::Tasks& outer, const ir::Tasks& inner) {
  return analysis_of(inner, outer.variable).is_fixed;
}

TaskSet Selector::scan(const ir::Condition& condition, Batches::Varying varying, const TaskSet& candidates) {
  TaskSet chosen;
  in_batches(candidates, candidates_, [&] {
    pulse_(candidates_.size() / 8);
    batches_.filter(condition, varying, candidates_);
    for (const Int task : candidates_) {
      chosen.append(task);
    }
  });
  return chosen;
}

std::vector<Selector::Keyed> Selector::sorted_by(const ir::Expression& key, Batches::Varying variable,
                                                 const TaskSet& tasks) {
  std::vector<Keyed> keyed;
  keyed.reserve(static_cast<std::size_t>(tasks.size()));
  std::vector<Int> keys;
  in_batches(tasks, candidates_, [&] {
    pulse_(candidates_.size());
    batches_.compute(key, variable, candidates_, keys);
    for (std::size_t i = 0; i < keys.size(); ++i) {
      keyed.push_back({keys[i], candidates_[i]});
    }
  });
  if (!std::ranges::is_sorted(keyed)) {
    std::ranges::sort(keyed);
  }
  return keyed;
}

TaskSet Selector::such_that(const ir::Tasks& tasks, const ir::Condition& condition) {
  const ir::Solution& solution = *analysis_of(tasks).solution;
  const std::optional<TaskSet> listed = enumerate(solution, scope_);
  if (listed && solution.exact) {
    return *listed;
  }
  return scan(condition, tasks.variable, listed ? *listed : TaskSet::all(scope_.num_tasks()));
}

TaskSet Selector::members(const ir::Tasks& tasks, Int other) {
  const Int num_tasks = scope_.num_tasks();
  return std::visit(Overloaded{
                        [&](const ir::AllTasks&) { return TaskSet::all(num_tasks); },
                        [&](const ir::OtherTasks&) { return TaskSet::all_but(other, num_tasks); },
                        [&](const ir::OneTask& one) { return TaskSet::only(scope_.integer(one.task), num_tasks); },
                        [&](const ir::GroupMembers& members) { return group(members.group); },
                        [&](const ir::TasksSuchThat& such) { return such_that(tasks, such.condition); },
                        [&](const ir::ListedTasks& listed) {
                          values::Ranges ranges;
                          scope_.fill(listed.ranges, ranges);
                          return TaskSet::listed(ranges, num_tasks);
                        },
                    },
                    tasks.set);
}

bool Selector::add_pairs_in_batch(const ir::Tasks& outer, const Analysis& inner, std::span<const Int> tasks) {
  columns_.resize(std::max(columns_.size(), inner.alternatives.size()));
  const std::span columns = std::span(columns_).first(inner.alternatives.size());
  try {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      batches_.compute(*inner.alternatives[i], outer.variable, tasks, columns[i]);
    }
  } catch (const Error&) {
    // One task at a time, an earlier alternative may keep the failing one from being reached.
    return false;
  }
  const auto num_tasks = static_cast<std::uint64_t>(scope_.num_tasks());
  for (std::size_t row = 0; row < tasks.size(); ++row) {
    const auto first = static_cast<std::ptrdiff_t>(pairs_.size());
    for (const std::vector<Int>& column : columns) {
      if (static_cast<std::uint64_t>(column[row]) < num_tasks) {
        pairs_.push_back({static_cast<std::int32_t>(tasks[row]), static_cast<std::int32_t>(column[row])});
      }
    }
    if (columns.size() > 1) {
      const std::ranges::subrange added(pairs_.begin() + first, pairs_.end());
      std::ranges::sort(added, {}, &Pair::inner);
      pairs_.erase(std::ranges::unique(added, {}, &Pair::inner).begin(), pairs_.end());
    }
  }
  return true;
}

void Selector::for_pairs(const ir::Tasks& outer, const TaskSet& outer_tasks, const ir::Tasks& inner,
                         const std::function<void(double)>& announce,
                         const std::function<void(std::span<const Pair>)>& take) {
  if (outer_tasks.empty()) {
    return;
  }
  const Analysis& analysis = analysis_of(inner, outer.variable);
  TaskSet named = analysis.is_fixed ? members(inner) : TaskSet();
  if (analysis.is_fixed || std::holds_alternative<ir::OtherTasks>(inner.set)) {
    announce(static_cast<double>(outer_tasks.size()) *
             static_cast<double>(analysis.is_fixed ? named.size() : scope_.num_tasks() - 1));
  }
  const auto pass_on = [&] {
    pulse_(pairs_.size() + 1);
    take(pairs_);
    pairs_.clear();
  };
  pairs_.clear();
  in_batches(outer_tasks, outer_batch_, [&] {
    if (analysis.is_fixed || analysis.alternatives.empty() || !add_pairs_in_batch(outer, analysis, outer_batch_)) {
      for (const Int task : outer_batch_) {
        if (!analysis.is_fixed) {
          scope_.bind(outer.variable, task);
          named = members(inner, task);
        }
        for (const Int peer : named) {
          pairs_.push_back({static_cast<std::int32_t>(task), static_cast<std::int32_t>(peer)});
          if (pairs_.size() == 8 * Batches::kSize) {
            pass_on();
          }
        }
      }
    }
    pass_on();
  });
}

}  // namespace parlance::interpret
