// What is planned differently for a modelled machine: collectives, timed loops and touches of buffers. Collectives take
// the shapes that they have in a compiled program.

#include <algorithm>

#include "backends/interpret/evaluate/evaluator.h"
#include "runtime/values/arithmetic.h"

namespace parlance::interpret {
namespace {

using collectives::Kind;
using collectives::Member;

Int if_handled(Handling handling, Int bytes) { return handling == Handling::kPlain ? 0 : bytes; }

Int total_of(const std::vector<collectives::Part>& parts) {
  Int total = 0;
  for (const collectives::Part& part : parts) {
    total = values::add(total, part.size);
  }
  return total;
}

}  // namespace

std::shared_ptr<Expansion> Evaluator::expansion_of(Kind kind, const plan::TaskSet& tasks, Int root, Int bytes) const {
  auto expansion = std::make_shared<Expansion>();
  expansion->members = scope_.mapping.processors_of(tasks);
  expansion->has_root = root >= 0;
  expansion->root = root >= 0 ? processor_of(root) : expansion->members.lowest();
  expansion->call = {.kind = kind, .root = plan::position_in(expansion->members, expansion->root), .bytes = bytes};
  return expansion;
}

/// `handled` is asked once for each active member, if touching takes time.
void Evaluator::expand(EventKind event, std::shared_ptr<Expansion> expansion, Int count,
                       const std::function<Handled(Int)>& handled) {
  const plan::TaskSet members = expansion->members;
  std::size_t bytes = sizeof(Expansion) + members.intervals().size_bytes();
  for (const std::vector<collectives::Part>& parts : expansion->sent) {
    bytes += 2 * (sizeof(std::vector<collectives::Part>) + parts.size() * sizeof(parts[0]));
  }
  pulse_(static_cast<std::size_t>(members.size()));
  // Negative tags are no message's, and each statement has its own.
  const std::uint32_t operation = writer_.share({.verb = Verb::kCollective,
                                                 .event = event,
                                                 .site = site_,
                                                 .tag = -1 - static_cast<std::int32_t>(site_),
                                                 .amount = expansion->call.bytes,
                                                 .detail = std::move(expansion)},
                                                bytes);
  std::map<Int, std::uint32_t> handlings;
  const auto handle = [&](Int processor, Int amount) {
    if (amount > 0) {
      const auto [entry, is_new] = handlings.try_emplace(amount);
      entry->second = is_new ? writer_.share({.verb = Verb::kHandle, .site = site_, .amount = amount}) : entry->second;
      writer_.add(processor, entry->second);
    }
  };
  const PlanWriter::Position start = writer_.position();
  Member member = 0;
  for (const Int processor : members) {
    if (const Int task = scope_.mapping.task_of(processor); is_active(task)) {
      const Handled amounts = touching_takes_time() ? handled(task) : Handled();
      handle(processor, amounts.before);
      post({static_cast<std::int32_t>(processor), {operation, seat_of(member)}, 1});
      handle(processor, amounts.after);
    }
    ++member;
  }
  writer_.repeat_since(start, count);
}

void Evaluator::expand_barrier(const plan::TaskSet& tasks) {
  if (!tasks.empty()) {
    expand(EventKind::kSynchronize, expansion_of(Kind::kBarrier, tasks, -1, 0), 1, [](Int) { return Handled(); });
  }
}

void Evaluator::expand_broadcast(const plan::MulticastRound& round) {
  const Int root = round.senders.front()->task;
  const plan::Message& message = round.senders.front()->message;
  const Int bytes = if_handled(message.handling, message.size);
  expand(EventKind::kMulticast, expansion_of(Kind::kBroadcast, round.members, root, message.size), round.count,
         [&](Int task) {
           if (foresight_.follows_buffers()) {
             foresight_.buffers_of(processor_of(task)).for_blocking(message.place, message.size);
           }
           return task == root ? Handled{.before = bytes} : Handled{.after = bytes};
         });
}

void Evaluator::expand_exchange(const plan::MulticastRound& round) {
  const plan::Message& first = round.senders.front()->message;
  const auto expansion = expansion_of(Kind::kAlltoall, round.members, -1, first.size);
  const bool varies = round.shape == plan::MulticastRound::kIrregular;
  std::vector<Int> processors;
  for (const Int processor : varies ? expansion->members : plan::TaskSet()) {
    processors.push_back(processor);
  }
  const auto index_of = [&](Int task) {
    return static_cast<std::size_t>(std::ranges::lower_bound(processors, processor_of(task)) - processors.begin());
  };
  expansion->sent.resize(processors.size());
  expansion->received.resize(processors.size());
  double pairs = 0;
  for (const plan::MulticastSender* sender : varies ? round.senders : std::vector<const plan::MulticastSender*>()) {
    writer_.expect(2 * (pairs += static_cast<double>(sender->receivers.size())));
    const std::size_t from = index_of(sender->task);
    // As in MPI_Alltoallv, an empty block is no message.
    for (const Int receiver : sender->message.size > 0 ? sender->receivers : plan::TaskSet()) {
      if (const std::size_t to = index_of(receiver); to != from) {
        expansion->sent[from].push_back({static_cast<Member>(to), 0, sender->message.size});
        expansion->received[to].push_back({static_cast<Member>(from), 0, sender->message.size});
      }
    }
  }
  for (auto* lists : {&expansion->sent, &expansion->received}) {
    std::ranges::for_each(*lists, [](auto& parts) { std::ranges::sort(parts, {}, &collectives::Part::peer); });
  }
  expand(EventKind::kMulticast, expansion, round.count, [&](Int task) {
    const Int out =
        varies ? total_of(expansion->sent[index_of(task)]) : values::multiply(first.size, round.members.size());
    const Int in = varies ? total_of(expansion->received[index_of(task)]) : out;
    if (foresight_.follows_buffers()) {
      foresight_.buffers_of(processor_of(task)).for_blocking(first.place, out);
      foresight_.buffers_of(processor_of(task)).beside(first.place, first.place, false, in);
    }
    return Handled{if_handled(first.handling, out), if_handled(first.handling, in)};
  });
}

void Evaluator::expand_reduction(const plan::TaskSet& contributors, const plan::TaskSet& receivers,
                                 const plan::Reduction& reduction) {
  const plan::ReduceShape shape = plan::shape_of(contributors, receivers);
  const Int size = values::multiply(reduction.input.count, plan::size_of(reduction.element));
  const auto step = [&](Kind kind, const plan::TaskSet& members) {
    const bool combines = kind != Kind::kBroadcast;
    const auto expansion = expansion_of(kind, members, shape.root, size);
    expansion->call.element_bytes = plan::size_of(reduction.element);
    expand(EventKind::kReduce, expansion, 1, [&](Int task) {
      if (foresight_.follows_buffers()) {
        plan::BufferChoice& buffers = foresight_.buffers_of(processor_of(task));
        combines ? void(buffers.for_blocking(reduction.input.place, size)) : void();
        buffers.beside(reduction.input.place, reduction.result.place, reduction.result_has_own_place, size);
      }
      const bool has_result = receivers.contains(task) && !(combines && shape.distribution.contains(task));
      return Handled{combines ? if_handled(reduction.input.handling, size) : 0,
                     has_result ? if_handled(reduction.result.handling, size) : 0};
    });
  };
  step(shape.root < 0 ? Kind::kAllreduce : Kind::kReduce, contributors);
  if (!shape.distribution.empty()) {
    step(Kind::kBroadcast, shape.distribution);
  }
}

void Evaluator::plan_trials(const ir::Block& body, Int nanoseconds, Int warmup_nanoseconds) {
  const SiteId site = site_;
  const plan::TaskSet processors = scope_.mapping.processors_of(active_);
  auto trials = std::make_shared<Trials>();
  trials->members = plan::TaskSet::all(setup_.tasks);
  trials->duration = times(nanoseconds, kPicosecondsInNanosecond);
  trials->warmup = times(warmup_nanoseconds, kPicosecondsInNanosecond);
  if (apart_ > 0) {
    trials = trials_apart_.try_emplace(site, trials).first->second;
  }
  writer_.begin_timed_loop(processors, site,
                           {.verb = Verb::kMeet, .event = EventKind::kSynchronize, .site = site, .detail = trials});
  plan(body);
  site_ = site;
  writer_.end_timed_loop(processors);
  for (const Int processor : processors) {
    foresight_.note_communication(static_cast<std::int32_t>(processor), sentence_);
  }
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
                                      : foresight_.buffers_of(processor).lowest_idle(0);
    if (touches_all || number >= 0) {
      const auto [entry, is_new] = operations.try_emplace(number);
      entry->second =
          is_new ? writer_.share({.verb = Verb::kTouchBuffer, .site = site_, .amount = number}) : entry->second;
      writer_.add(processor, entry->second);
    }
  }
}

}  // namespace parlance::interpret
