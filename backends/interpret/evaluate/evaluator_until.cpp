// Loops that repeat until a median is known.

#include <fmt/core.h>

#include <algorithm>

#include "backends/interpret/evaluate/evaluator.h"
#include "runtime/log/until.h"

namespace parlance::interpret {

plan::UntilKnown Evaluator::request_of(const ir::RepeatUntilKnown& loop) {
  const auto terms_of = [](const plan::UntilKnown& each) {
    return std::tuple(each.repetitions.count, each.repetitions.warmups, each.percent);
  };
  const bool draws = traits().uses.draws;
  plan::UntilKnown request;
  for (const Int task : active_) {
    if (draws) {
      draw_as(task);
    }
    const plan::UntilKnown own{{std::max<Int>(scope_.integer(loop.limit), 0),
                                std::max<Int>(scope_.integer(loop.warmups, 0), 0), loop.synchronize},
                               loop.heading,
                               scope_.real(loop.percent)};
    plan::check(own);
    if (task != active_.lowest() && terms_of(own) != terms_of(request)) {
      throw Error(fmt::format(
          "all tasks must end a loop with 'until' together, but tasks {} and {} drew different numbers for it; keep "
          "its counts and its percentage from depending on a random number",
          active_.lowest(), task));
    }
    request = own;
    if (!draws) {
      break;
    }
  }
  return request;
}

void Evaluator::plan(const ir::RepeatUntilKnown& loop) {
  if (open_loop_ != OpenLoop::kNone) {
    plan::refuse_nested_open_loop();
  }
  const SiteId site = site_;
  const plan::UntilKnown request = setup_.kill_repetitions
                                       ? plan::UntilKnown{{.count = 1}, loop.heading, scope_.real(loop.percent)}
                                       : request_of(loop);
  auto watch = std::make_shared<Watch>();
  watch->members = plan::TaskSet::all(setup_.tasks);
  watch->loop = &loop;
  watch->percent = request.percent;
  watch->heads_loop = costs_ && !folds() && request.repetitions.count > 0;
  watch->limit = watch->heads_loop ? request.repetitions.count : log::next_test(0, request.repetitions.count);
  Operation test{
      .verb = Verb::kTest, .event = EventKind::kSynchronize, .site = site, .amount = request.repetitions.count};
  test.detail = watch = shared_apart(test, watch);

  const Iteration balanced = [&] {
    const Ledger::Pending before = ledger_.pending_by_processor();
    plan_open_loop(OpenLoop::kUntilKnown, [&] { plan(loop.body); });
    site_ = site;
    if (const std::optional<Int> processor = ledger_.first_that_differs_from(before)) {
      plan::refuse_unbalanced_until_loop(scope_.mapping.task_of(*processor));
    }
  };
  const Iteration iteration = replaying(balanced);
  warm_up(iteration, request.repetitions);
  if (watch->heads_loop) {
    plan_batches({.verb = Verb::kBeginWatch, .site = site, .detail = watch}, test, iteration);
  } else if (request.repetitions.count > 0 || request.repetitions.warmups > 0) {
    repeat(iteration, watch->limit, {.kind = LoopEdge::Kind::kUntilKnown, .count = request.repetitions.count});
    site_ = site;
    add_for(active_, test, sizeof(Watch));
    note_communication(active_);
  }
}

// The ledger must see every iteration, so one that is "planned once" is planned again from the same state.
Evaluator::Iteration Evaluator::replaying(const Iteration& iteration) {
  return [this, &iteration, shared = shared_random_, own = private_random_, draws = private_draws_,
          mapping = scope_.mapping] {
    shared_random_ = shared;
    private_random_ = own;
    private_draws_ = draws;
    scope_.mapping = mapping;
    iteration();
  };
}

}  // namespace parlance::interpret
