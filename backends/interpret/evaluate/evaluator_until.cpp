// Loops that repeat until a median is known.

#include <algorithm>

#include "backends/interpret/evaluate/evaluator.h"
#include "runtime/log/until.h"

namespace parlance::interpret {

// Tasks that draw different numbers must still stop together, so the most that any asks for holds for all.
plan::UntilKnown Evaluator::request_of(const ir::RepeatUntilKnown& loop) {
  plan::UntilKnown request{{.synchronize = loop.synchronize}, loop.heading};
  const bool draws = traits().uses.draws;
  for (const Int task : active_) {
    if (draws) {
      draw_as(task);
    }
    const plan::UntilKnown own{
        {scope_.integer(loop.limit), scope_.integer(loop.warmups, 0)}, loop.heading, scope_.real(loop.percent)};
    plan::check(own);
    request.repetitions.count = std::max(request.repetitions.count, own.repetitions.count);
    request.repetitions.warmups = std::max(request.repetitions.warmups, own.repetitions.warmups);
    request.percent = task == active_.lowest() ? own.percent : std::min(request.percent, own.percent);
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
  Operation test{.verb = Verb::kTest, .event = EventKind::kSynchronize, .site = site};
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
