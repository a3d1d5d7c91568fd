#include <algorithm>
#include <utility>

#include "backends/interpret/evaluate/evaluator.h"
#include "runtime/values/arithmetic.h"
#include "runtime/values/overloaded.h"

namespace parlance::interpret {
namespace {

/// Logical time says nothing of how many iterations would fit.
constexpr Int kTimedIterations = 3;

plan::TaskSet all_except(const plan::TaskSet& tasks, Int num_tasks) {
  plan::TaskSet rest;
  Int from = 0;
  for (const plan::TaskSet::Interval& interval : tasks.intervals()) {
    rest.append({from, interval.begin});
    from = interval.end;
  }
  rest.append({from, num_tasks});
  return rest;
}

}  // namespace

void Evaluator::plan_for(const plan::TaskSet& tasks, const std::function<void()>& planning) {
  if (!tasks.empty()) {
    const plan::TaskSet earlier = std::exchange(active_, tasks);
    planning();
    active_ = earlier;
  }
}

void Evaluator::plan_apart(const std::function<void()>& planning) {
  ++apart_;
  planning();
  if (--apart_ == 0) {
    shared_apart_.clear();
  }
}

void Evaluator::plan(const ir::Assert& assertion) {
  const bool draws = traits().uses.draws;
  for (const Int task : active_) {
    if (draws) {
      draw_as(task);
    }
    if (!scope_.holds(assertion.condition)) {
      plan::fail_assertion(assertion.text);
    }
    if (!draws) {
      break;
    }
  }
}

void Evaluator::plan(const ir::If& branch) {
  if (!traits().uses.my_task) {
    plan(scope_.holds(branch.condition) ? branch.then : branch.otherwise);
    return;
  }
  const plan::TaskSet takers = selector_.scan(branch.condition, std::nullopt, active_);
  const plan::TaskSet others = common_to(all_except(takers, setup_.tasks), active_);
  plan_for(takers, [&] { plan(branch.then); });
  plan_for(others, [&] { plan(branch.otherwise); });
}

void Evaluator::plan(const ir::Let& let) {
  for (const ir::Binding& binding : let.bindings) {
    site_ = binding.site;
    std::visit(Overloaded{
                   [&](const ir::Expression& value) { scope_.bind(binding.variable, scope_.integer(value)); },
                   [&](const ir::Tasks& tasks) { selector_.group(binding.variable) = selector_.members(tasks); },
                   [&](const ir::RandomTask& random) {
                     const Int low = scope_.integer(random.low, 0);
                     const Int high = scope_.integer(random.high, values::kLargestInt);
                     const Int excluded = scope_.integer(random.excluded, -1);
                     require_all_tasks("A RANDOM TASK");
                     scope_.bind(binding.variable, shared_random_.task(setup_.tasks, low, high, excluded));
                   },
               },
               binding.value);
  }
  plan(let.body);
}

void Evaluator::plan(const ir::ForEach& loop) {
  const SiteId site = site_;
  const auto go_through = [&] {
    site_ = site;
    values::Ranges each;
    scope_.fill(loop.ranges, each);
    if (!is_used_[loop.variable]) {
      repeat([&] { plan(loop.body); }, each.size(), {.kind = LoopEdge::Kind::kForEach, .count = each.size()});
      return;
    }
    bracket({.kind = LoopEdge::Kind::kForEach, .count = folds() ? each.size() : 0}, [&](LoopEdge& edge) {
      for (const Int value : each) {
        scope_.bind(loop.variable, value);
        plan(loop.body);
        ++edge.iterations_run;
      }
    });
  };
  if (!traits().uses.draws) {
    go_through();
    return;
  }
  plan_apart([&, tasks = active_] {
    for (const Int task : tasks) {
      draw_as(task);
      plan_for(plan::TaskSet::only(task, setup_.tasks), go_through);
    }
  });
}

Evaluator::Carried Evaluator::carried() const {
  return {private_draws_, shared_random_.draws(), ledger_.digest() + foresight_.digest(), scope_.mapping};
}

void Evaluator::repeat(const Iteration& iteration, Int count, const LoopEdge& loop) {
  if (folds() && count > 0) {
    bracket(loop, [&](LoopEdge& edge) { fold(iteration, count, edge); });
    return;
  }
  for (Int left = count; left > 0; --left) {
    pulse_(1);
    writer_.step();
    const Carried before = carried();
    const PlanWriter::Position start = writer_.position();
    iteration();
    if (carried() != before) {
      continue;
    }
    if (setup_.shorten_loops && apart_ == 0) {
      // What was left over before the loop shifts the pairing, until it has all been taken.
      const Int left_over = values::add(ledger_.unmatched(), ledger_.pending());
      left = std::min(left, left_over == 0 ? 1 : values::add(left_over, 2));
    }
    if (writer_.can_return_to(start)) {
      writer_.repeat_since(start, left);
      return;
    }
  }
}

void Evaluator::repeat(const ir::Block& body, const plan::Repetitions& repetitions) {
  repeat(body, repetitions, {.kind = LoopEdge::Kind::kCounted, .count = repetitions.count});
}

void Evaluator::warm_up(const Iteration& iteration, const plan::Repetitions& repetitions) {
  if (repetitions.warmups <= 0 && !repetitions.synchronize) {
    return;
  }
  const SiteId site = site_;
  writer_.begin_warmup();
  repeat(iteration, repetitions.warmups, {.kind = LoopEdge::Kind::kWarmup, .count = repetitions.warmups});
  site_ = site;
  if (repetitions.synchronize) {
    synchronize(plan::TaskSet::all(setup_.tasks));
  }
  writer_.end_warmup();
}

void Evaluator::repeat(const ir::Block& body, const plan::Repetitions& repetitions, const LoopEdge& loop) {
  const SiteId site = site_;
  const Iteration iteration = [&] { plan(body); };
  warm_up(iteration, repetitions);
  repeat(iteration, repetitions.count, loop);
  site_ = site;
}

void Evaluator::plan(const ir::Repeat& loop) {
  if (setup_.kill_repetitions) {
    plan(loop.body);
    return;
  }
  const auto counts = [&] { return std::pair{scope_.integer(loop.count), scope_.integer(loop.warmups, 0)}; };
  if (!traits().uses.draws) {
    const auto [count, warmups] = counts();
    repeat(loop.body, {count, warmups, loop.synchronize});
    return;
  }
  std::map<std::pair<Int, Int>, plan::TaskSet> tasks_by_counts;
  for (const Int task : active_) {
    draw_as(task);
    tasks_by_counts[counts()].append(task);
  }
  plan_apart([&] {
    for (const auto& entry : tasks_by_counts) {
      plan_for(entry.second, [&] { repeat(loop.body, {entry.first.first, entry.first.second, loop.synchronize}); });
    }
  });
}

void Evaluator::plan_open_loop(OpenLoop kind, const std::function<void()>& planning) {
  const plan::TaskSet processors =
      foresight_.follows_buffers() ? scope_.mapping.processors_of(active_) : plan::TaskSet();
  open_loop_ = kind;
  foresight_.begin_open_loop(processors);
  planning();
  foresight_.end_open_loop(processors);
  open_loop_ = OpenLoop::kNone;
}

void Evaluator::plan(const ir::TimedLoop& loop) {
  if (open_loop_ != OpenLoop::kNone) {
    open_loop_ == OpenLoop::kTimed ? plan::refuse_nested_timed_loop() : plan::refuse_nested_open_loop();
  }
  // As on a real machine, the longest warm-up that any task asks for holds for all.
  Int longest = 0;
  Int longest_warmup = 0;
  const auto nanoseconds = [&](const ir::Duration& duration) {
    return plan::nanoseconds({scope_.integer(duration.amount), duration.unit_nanoseconds});
  };
  const bool draws = traits().uses.draws;
  for (const Int task : setup_.kill_repetitions ? plan::TaskSet() : active_) {
    if (draws) {
      draw_as(task);
    }
    longest = std::max(longest, nanoseconds(loop.duration));
    longest_warmup = std::max(longest_warmup, loop.warmup ? nanoseconds(*loop.warmup) : 0);
    if (!draws) {
      break;
    }
  }
  const Ledger::Pending before = ledger_.pending_by_processor();
  plan_open_loop(OpenLoop::kTimed, [&] {
    if (setup_.kill_repetitions) {
      repeat(loop.body, plan::Repetitions{.count = 1});
    } else if (costs_ && !folds()) {
      plan_trials(loop.body, longest, longest_warmup);
    } else {
      repeat(loop.body, {kTimedIterations, longest_warmup > 0 ? 1 : 0, loop.synchronize},
             {.kind = LoopEdge::Kind::kTimed, .count = longest});
    }
  });
  if (const std::optional<Int> processor = ledger_.first_that_differs_from(before)) {
    plan::refuse_unbalanced_timed_loop(scope_.mapping.task_of(*processor));
  }
}

}  // namespace parlance::interpret
