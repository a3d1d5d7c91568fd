// Loops in a run that is to be drawn: their edges are marked, and iterations that would add nothing are left out.

#include <algorithm>

#include "backends/interpret/evaluate/evaluator.h"

namespace parlance::interpret {

void Evaluator::bracket(LoopEdge loop, const std::function<void(LoopEdge&)>& planning) {
  loop.site = site_;
  loop.number = loops_bracketed_++;
  const auto mark = [&] {
    if (folds() && setup_.listener != nullptr) {
      add_for(active_, {.verb = Verb::kLoopEdge, .detail = std::make_shared<const LoopEdge>(loop)}, sizeof(loop));
    }
  };
  mark();
  planning(loop);
  site_ = loop.site;
  loop.is_end = true;
  mark();
}

// Where only some tasks are in the loop, the others may count on all its iterations.
void Evaluator::fold(const Iteration& iteration, Int count, LoopEdge& loop) {
  const bool holds_everybody = active_.size() == setup_.tasks && apart_ == 0;
  const Int partial_collectives = partial_collectives_;
  bool differs = false;
  while (loop.iterations_run < count) {
    pulse_(1);
    writer_.step();
    const Carried before = carried();
    const std::uint64_t lasting = ledger_.lasting_digest();
    const Int awaits = ledger_.awaits();
    const Int pending = ledger_.pending();
    iteration();
    ++loop.iterations_run;
    Carried after = carried();
    after.ledger = before.ledger;
    differs = differs || (after != before && loop.kind != LoopEdge::Kind::kUntilKnown);

    // Left-over messages shift the pairing until all are taken, and an AWAIT may wait for an earlier iteration.
    const bool overlaps = ledger_.awaits() != awaits && pending + ledger_.pending() > 0;
    const Int telling = ledger_.unmatched() > 0 ? ledger_.unmatched() + 2 : overlaps ? 2 : 1;
    const bool is_settled = ledger_.lasting_digest() == lasting && partial_collectives_ == partial_collectives &&
                            (!differs || ledger_.unmatched() == 0);
    if (holds_everybody && is_settled && loop.iterations_run >= std::max(telling, setup_.fold_loops_after)) {
      break;
    }
  }
  loop.iterations_differ = differs && loop.iterations_run < count;
}

}  // namespace parlance::interpret
