// What is planned differently for a modelled machine, but for collectives: loops whose length is not known, and touches
// of buffers.

#include <map>

#include "backends/interpret/evaluate/evaluator.h"

namespace parlance::interpret {

void Evaluator::plan_batches(Operation begin, Operation meeting, const Iteration& iteration) {
  const SiteId site = site_;
  const plan::TaskSet processors = scope_.mapping.processors_of(active_);
  note_communication(active_);
  writer_.begin_batches(processors, std::move(begin), std::move(meeting));
  iteration();
  site_ = site;
  writer_.end_batches(processors);
}

void Evaluator::plan_trials(const ir::Block& body, Int nanoseconds, Int warmup_nanoseconds) {
  const auto trials = std::make_shared<Trials>();
  trials->members = plan::TaskSet::all(setup_.tasks);
  trials->duration = times(nanoseconds, kPicosecondsInNanosecond);
  trials->warmup = times(warmup_nanoseconds, kPicosecondsInNanosecond);
  Operation meeting{.verb = Verb::kMeet, .event = EventKind::kSynchronize, .site = site_};
  meeting.detail = shared_apart(meeting, trials);
  plan_batches({.verb = Verb::kBeginTrials, .site = site_}, meeting, [&] { plan(body); });
}

void Evaluator::plan_buffer_touches(const ir::TouchBuffers& touch) {
  std::map<Int, std::uint32_t> operations;
  for (const Int task : select(touch.tasks)) {
    scope_.bind(touch.tasks.variable, task);
    if (traits().uses.draws) {
      draw_as(task);
    }
    const Int processor = processor_of(task);
    const bool touches_all = touch.choice == ir::BufferChoice::kAll;
    const Int number = touches_all    ? plan::kAllBuffers
                       : touch.number ? scope_.integer(*touch.number)
                                      : foresight_.current_buffer(processor);
    if (touches_all || number >= 0) {
      const auto [entry, is_new] = operations.try_emplace(number);
      entry->second =
          is_new ? writer_.share({.verb = Verb::kTouchBuffer, .site = site_, .amount = number}) : entry->second;
      writer_.add(processor, entry->second);
    }
  }
}

}  // namespace parlance::interpret
