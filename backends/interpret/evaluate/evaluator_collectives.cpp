// From collective statements to calls, which take the shapes that they have in a compiled program.

#include <algorithm>

#include "backends/interpret/evaluate/evaluator.h"
#include "backends/interpret/evaluate/teams.h"
#include "runtime/values/arithmetic.h"

namespace parlance::interpret {
namespace {

/// From the order of the members' tasks to that of their processors.
std::vector<Int> by_processor(const plan::BlockShape& shape, const plan::Mapping& mapping) {
  if (shape.sizes.empty() || mapping.is_identity()) {
    return shape.sizes;
  }
  std::vector<std::pair<Int, Int>> placed;
  for (const Int task : shape.members) {
    placed.emplace_back(mapping.processor_of(task), shape.sizes[placed.size()]);
  }
  std::ranges::sort(placed);
  std::vector<Int> sizes(placed.size());
  std::ranges::transform(placed, sizes.begin(), &std::pair<Int, Int>::second);
  return sizes;
}

}  // namespace

Operation Evaluator::call_of(EventKind event, bool asynchronous, NameId name, Int amount) const {
  return {.event = event, .asynchronous = asynchronous, .site = site_, .name = name, .amount = amount};
}

Collective Evaluator::collective_of(const plan::TaskSet& tasks, Int root) const {
  Collective collective{.members = scope_.mapping.processors_of(tasks), .has_root = root >= 0};
  collective.root = root >= 0 ? processor_of(root) : collective.members.lowest();
  return collective;
}

Collective Evaluator::collective_of(const plan::BlockShape& shape) const {
  Collective collective = collective_of(shape.members, shape.root);
  collective.sizes = by_processor(shape, scope_.mapping);
  return collective;
}

void Evaluator::for_each_active(const plan::TaskSet& processors,
                                const std::function<void(Int task, collectives::Member)>& visit) {
  const bool is_everybody = processors.size() == setup_.tasks;
  pulse_(static_cast<std::size_t>((is_everybody ? active_ : processors).size()));
  if (is_everybody) {
    for (const Int task : active_) {
      visit(task, static_cast<collectives::Member>(processor_of(task)));
    }
    return;
  }
  collectives::Member member = 0;
  for (const Int processor : processors) {
    if (const Int task = scope_.mapping.task_of(processor); is_active(task)) {
      visit(task, member);
    }
    ++member;
  }
}

void Evaluator::declare(const Operation& call, Int count) {
  if (apart_ == 0 || !has_asynchronous_collective_) {
    return;
  }
  Operation declaration = call;
  declaration.verb = Verb::kDeclare;
  const std::uint32_t operation = writer_.share(std::move(declaration));
  for_each_active(call.as<Collective>()->members, [&](Int task, collectives::Member) {
    writer_.add(processor_of(task), operation);
    writer_.repeat_last(processor_of(task), count);
  });
}

void Evaluator::synchronize(const plan::TaskSet& tasks, bool asynchronous, NameId name) {
  const Operation call = call_of(EventKind::kSynchronize, asynchronous, name, 0);
  costs_ ? expand_barrier(call, tasks) : meet_for_barrier(call, tasks);
}

void Evaluator::plan(const ir::Synchronize& synchronize) {
  note_selection(false);
  Team::for_each(scope_, selector_, synchronize.tasks, nullptr, synchronize.group_key, [&](Team& team) {
    note_selection(true);
    this->synchronize(team.sources(), synchronize.asynchronous, synchronize.name);
  });
}

void Evaluator::plan(const ir::Multicast& multicast) {
  note_selection(false);
  double pairs = 0;
  std::vector<plan::MulticastSender> senders;
  Team::for_each(scope_, selector_, multicast.senders, &multicast.receivers, multicast.group_key, [&](Team& team) {
    senders.clear();
    for (const Int task : team.sources()) {
      if (const plan::TaskSet& receivers = team.targets_of(task); !receivers.empty()) {
        const plan::Message& message =
            senders.emplace_back(plan::MulticastSender{task, receivers, message_of(multicast.message)}).message;
        const bool pairs_are_planned = message.count > 0 && !costs_ && setup_.multicasts != Multicasts::kAsOneCall;
        pairs += static_cast<double>(pairs_are_planned ? receivers.size() : std::ssize(receivers.intervals()));
        writer_.expect(pairs);
      }
    }
    note_selection(!senders.empty());
    if (!costs_) {
      meet_for_multicast(senders);
      return;
    }
    for (const plan::MulticastRound& round : plan::rounds_of(senders)) {
      round.shape == plan::MulticastRound::kOneToMany ? expand_broadcast(round) : expand_multicasts(round);
    }
  });
}

void Evaluator::plan(const ir::Reduce& reduce) {
  note_selection(false);
  const ir::Tasks* const targets = reduce.receivers ? &*reduce.receivers : nullptr;
  const auto operand_of = [&](const ir::Operand& operand) {
    return plan::Operand{scope_.integer(operand.count), operand.handling, place_of(operand.place)};
  };
  Team::for_each(scope_, selector_, reduce.contributors, targets, reduce.group_key, [&](Team& team) {
    const plan::TaskSet receivers = targets != nullptr ? team.all_targets() : team.sources();
    if (receivers.empty()) {
      return;
    }
    note_selection(true);
    const plan::Reduction reduction{reduce.element,
                                    operand_of(reduce.input),
                                    operand_of(reduce.result),
                                    reduce.result_has_own_place,
                                    reduce.form,
                                    reduce.op,
                                    reduce.asynchronous,
                                    reduce.name};
    plan::check(reduction);
    const Operation call = call_of(EventKind::kReduce, reduce.asynchronous, reduce.name,
                                   values::multiply(reduction.input.count, plan::size_of(reduce.element)));
    costs_ ? expand_reduction(call, team.sources(), receivers, reduction)
           : meet_for_reduction(call, team.sources(), receivers, reduction);
  });
}

void Evaluator::move_blocks(EventKind event, const plan::BlockShape& shape, const plan::TaskSet& owners,
                            const plan::Message& message) {
  const Operation call = call_of(event, message.asynchronous, message.name, shape.size);
  costs_ ? expand_blocks(call, shape, message) : meet_for_blocks(call, shape, owners, message.count);
}

void Evaluator::plan(const ir::Gather& gather) {
  note_selection(false);
  const bool sizes_vary = ir::Uses(gather.message.size).mentions(gather.senders.variable);
  Team::for_each(scope_, selector_, gather.senders, &gather.receivers, gather.group_key, [&](Team& team) {
    plan::GatherShaper shaper;
    std::optional<plan::Message> message;
    for (const Int task : team.sources()) {
      pulse_(1);
      const plan::TaskSet& receivers = team.targets_of(task);
      const bool is_first = task == team.sources().lowest();
      if (is_first && !receivers.empty()) {
        message = message_of(gather.message);
      }
      const Int size = !message || message->count <= 0 ? 0
                       : sizes_vary                    ? scope_.integer(gather.message.size)
                                                       : message->size;
      is_first || !team.has_fixed_targets() ? shaper.add(task, receivers, size) : shaper.add(task, size);
    }
    const plan::BlockShape shape = std::move(shaper).finish();
    note_selection(message.has_value());
    if (message && message->count > 0) {
      move_blocks(EventKind::kGather, shape, team.sources(), *message);
    }
  });
}

void Evaluator::plan(const ir::Scatter& scatter) {
  note_selection(false);
  const bool sizes_vary = ir::Uses(scatter.message.size).mentions(scatter.receivers.variable);
  Team::for_each(scope_, selector_, scatter.senders, &scatter.receivers, scatter.group_key, [&](Team& team) {
    const Int root = plan::scatter_root(team.sources());
    const plan::TaskSet& receivers = team.targets_of(root);
    if (receivers.empty()) {
      return;
    }
    note_selection(true);
    scope_.bind(scatter.receivers.variable, receivers.lowest());
    const plan::Message message = message_of(scatter.message);
    if (message.count <= 0) {
      return;
    }
    std::vector<Int> sizes;
    for (const Int task : receivers) {
      pulse_(1);
      scope_.bind(scatter.receivers.variable, task);
      sizes.push_back(sizes_vary ? scope_.integer(scatter.message.size) : message.size);
    }
    move_blocks(EventKind::kScatter, plan::scatter_shape(root, receivers, sizes), receivers, message);
  });
}

void Evaluator::plan(const ir::Exchange& exchange) {
  note_selection(false);
  Team::for_each(scope_, selector_, exchange.tasks, nullptr, exchange.group_key, [&](Team& team) {
    note_selection(true);
    if (const plan::Message message = message_of(exchange.message); message.count > 0) {
      // The row must fit, as it must in a compiled program.
      static_cast<void>(values::multiply(message.size, team.sources().size()));
      move_blocks(EventKind::kExchange, {.members = team.sources(), .size = message.size}, team.sources(), message);
    }
  });
}

}  // namespace parlance::interpret
