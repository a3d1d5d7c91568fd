#include <algorithm>

#include "runtime/plan/builder.h"
#include "runtime/values/arithmetic.h"

namespace parlance::plan {

void Builder::add_collective(const TaskSet& tasks, decltype(Collective::kind) kind) {
  std::size_t bytes = 2 * sizeof(Collective);
  if (const auto* exchange = std::get_if<Exchange>(&kind)) {
    bytes += 3 * exchange->sent.size() * sizeof(Exchange::Block);
  }
  auto collective =
      std::make_shared<const Collective>(Collective{needs_.group_of(mapping_.processors_of(tasks)), std::move(kind)});
  note(*collective, needs_);
  add(std::move(collective), 1 + bytes / sizeof(Operation));
}

void Builder::synchronize(const TaskSet& tasks) {
  if (tasks.contains(task_)) {
    add_collective(tasks, Barrier{});
  }
}

void Builder::add_multicast_sender(Int sender, const TaskSet& receivers, const Message& message) {
  check(message);
  multicast_senders_.push_back({sender, receivers, message});
}

void Builder::multicast() {
  for (const MulticastRound& round : rounds_of(multicast_senders_)) {
    if (!round.members.contains(task_)) {
      continue;
    }
    const MulticastSender& first = *round.senders.front();
    add_each(round.count, !first.message.place.unique, [&] {
      if (round.shape != MulticastRound::kOneToMany) {
        add_collective(round.members, exchange_for(round));
        return;
      }
      const Message& message = first.message;
      add_collective(round.members, Broadcast{processor_of(first.task), message.size,
                                              buffers_.for_blocking(message.place, message.size), message.handling});
    });
  }
  multicast_senders_.clear();
}

Exchange Builder::exchange_for(const MulticastRound& round) {
  std::vector<Int> processors;
  for (const Int processor : mapping_.processors_of(round.members)) {
    processors.push_back(processor);
  }
  const auto position_of = [&](Int task) {
    return static_cast<std::size_t>(std::ranges::lower_bound(processors, processor_of(task)) - processors.begin());
  };
  const auto pack = [](Exchange::Block& block, Int& total, Int size) {
    block = {total, size};
    total = values::add(total, size);
  };

  Exchange exchange{.uniform = round.shape == MulticastRound::kUniform};
  exchange.sent.resize(processors.size());
  exchange.received.resize(processors.size());
  Int bytes_out = 0;
  Int bytes_in = 0;
  // The specification may use the sender's number. A task follows its own, or else that of its first sender.
  const Message* specification = nullptr;
  Int one_from_each = 0;
  for (const MulticastSender* sender : round.senders) {
    one_from_each = values::add(one_from_each, sender->message.size);
    exchange.largest_total = values::largest(
        {exchange.largest_total, one_from_each, values::multiply(sender->message.size, sender->receivers.size())});
    const bool reaches_this_task = sender->receivers.contains(task_);
    if (sender->task == task_ || (reaches_this_task && specification == nullptr)) {
      specification = &sender->message;
    }
    if (exchange.uniform) {
      continue;
    }
    if (reaches_this_task) {
      pack(exchange.received[position_of(sender->task)], bytes_in, sender->message.size);
    }
    if (sender->task == task_) {
      for (const Int receiver : sender->receivers) {
        pack(exchange.sent[position_of(receiver)], bytes_out, sender->message.size);
      }
    }
  }
  for (std::size_t i = 0; exchange.uniform && i < processors.size(); ++i) {
    pack(exchange.sent[i], bytes_out, specification->size);
    pack(exchange.received[i], bytes_in, specification->size);
  }
  exchange.handling = specification->handling;
  exchange.out = buffers_.for_blocking(specification->place, bytes_out);
  exchange.in = buffers_.beside(specification->place, specification->place, false, bytes_in);
  return exchange;
}

void Builder::reduce(const TaskSet& contributors, const TaskSet& receivers, const Reduction& reduction) {
  check(reduction);
  const bool contributes = contributors.contains(task_);
  const bool receives = receivers.contains(task_);
  if (!contributes && !receives) {
    return;
  }
  const ReduceShape shape = shape_of(contributors, receivers);
  const Int root = shape.root < 0 ? kEveryMember : processor_of(shape.root);
  const Int count = reduction.input.count;
  const Int size = values::multiply(count, size_of(reduction.element));
  const Handling after = receives ? reduction.result.handling : Handling::kPlain;
  const bool distributes = shape.distribution.contains(task_);

  const Location input = contributes ? buffers_.for_blocking(reduction.input.place, size) : Location{};
  const Location result =
      buffers_.beside(reduction.input.place, reduction.result.place, reduction.result_has_own_place, size);
  if (contributes) {
    add_collective(contributors, Combine{root, reduction.element, count, input, result, reduction.input.handling,
                                         distributes ? Handling::kPlain : after});
  }
  if (distributes) {
    add_collective(shape.distribution, Distribute{root, reduction.element, count, result, after});
  }
}

}  // namespace parlance::plan
