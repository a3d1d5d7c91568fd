#include <algorithm>

#include "runtime/plan/builder.h"
#include "runtime/plan/hashing.h"
#include "runtime/values/arithmetic.h"
#include "runtime/values/overloaded.h"

namespace parlance::plan {
namespace {

bool has_handling(const Collective& collective) {
  return std::visit(Overloaded{[](const Barrier&) { return false; },
                               [](const Combine& combine) { return combine.after != Handling::kPlain; },
                               [](const Distribute& distribute) { return distribute.after != Handling::kPlain; },
                               [](const auto& other) { return other.handling != Handling::kPlain; }},
                    collective.kind);
}

std::vector<Int> sizes_for(const TaskSet& owners, const BlockSizes& sizes, const Message& message) {
  return sizes.empty() ? std::vector(static_cast<std::size_t>(owners.size()), message.size)
                       : std::vector(sizes.begin(), sizes.end());
}

}  // namespace

void Builder::add_collective(const TaskSet& tasks, decltype(Collective::kind) kind, Timing timing) {
  std::size_t bytes = 2 * sizeof(Collective);
  if (const auto* exchange = std::get_if<Exchange>(&kind)) {
    bytes += 3 * exchange->sent.size() * sizeof(Exchange::Block);
  } else if (const auto* blocks = std::get_if<Blocks>(&kind)) {
    bytes += 2 * blocks->sizes.size() * sizeof(Int);
    bytes += blocks->handling != Handling::kPlain ? static_cast<std::size_t>(tasks.size()) * 2 * sizeof(Int) : 0;
  }
  auto collective = std::make_shared<const Collective>(
      Collective{needs_.group_of(mapping_.processors_of(tasks)), std::move(kind), timing.asynchronous, timing.name});
  note(*collective, needs_);
  ledger_.enter(site_, *collective);
  if (timing.asynchronous) {
    pending_.check_room_for(1);
    pending_.post(Pending::kCollective, timing.name, site_);
    needs_.in_flight.post(*collective);
    needs_.awaits_with_care = needs_.awaits_with_care || has_handling(*collective);
  }
  add(std::move(collective), 1 + bytes / sizeof(Operation));
}

template <typename Make>
void Builder::add_calls(const TaskSet& tasks, Int count, const Message& message, Make make) {
  if (message.asynchronous) {
    pending_.check_room_for(count);
  }
  add_each(count, !message.asynchronous && !message.place.unique,
           [&] { add_collective(tasks, make(), timing_of(message)); });
}

void Builder::synchronize(const TaskSet& tasks, bool asynchronous, NameId name) {
  if (tasks.contains(task_)) {
    add_collective(tasks, Barrier{}, {asynchronous, name});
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
    const Message& message = first.message;
    if (round.shape != MulticastRound::kOneToMany) {
      add_calls(round.members, round.count, message, [&] { return exchange_for(round); });
      continue;
    }
    add_calls(round.members, round.count, message, [&] {
      return Broadcast{processor_of(first.task), message.size,
                       buffers_.first(message.place, message.size, timing_of(message)), message.handling};
    });
  }
  multicast_senders_.clear();
}

Exchange Builder::uniform_exchange(Int members, const Message& message) {
  Exchange exchange{.uniform = true, .largest_total = values::multiply(members, message.size)};
  exchange.sent.reserve(static_cast<std::size_t>(members));
  for (Int position = 0; position < members; ++position) {
    exchange.sent.push_back({position * message.size, message.size});
  }
  exchange.received = exchange.sent;
  exchange.handling = message.handling;
  exchange.out = buffers_.first(message.place, exchange.largest_total, timing_of(message));
  exchange.in = buffers_.second(message.place, message.place, false, exchange.largest_total, timing_of(message));
  return exchange;
}

Exchange Builder::exchange_for(const MulticastRound& round) {
  if (round.shape == MulticastRound::kUniform) {
    const auto own = std::ranges::find(round.senders, task_, &MulticastSender::task);
    return uniform_exchange(round.members.size(), (*own)->message);
  }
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

  Exchange exchange;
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
    if (reaches_this_task) {
      pack(exchange.received[position_of(sender->task)], bytes_in, sender->message.size);
    }
    if (sender->task == task_) {
      for (const Int receiver : sender->receivers) {
        pack(exchange.sent[position_of(receiver)], bytes_out, sender->message.size);
      }
    }
  }
  const Timing timing = timing_of(*specification);
  exchange.handling = specification->handling;
  exchange.out = buffers_.first(specification->place, bytes_out, timing);
  exchange.in = buffers_.second(specification->place, specification->place, false, bytes_in, timing);
  return exchange;
}

void Builder::exchange(const TaskSet& tasks, const Message& message) {
  check(message);
  if (tasks.contains(task_)) {
    add_calls(tasks, message.count, message, [&] {
      Exchange exchange = uniform_exchange(tasks.size(), message);
      exchange.is_multicast = false;
      return exchange;
    });
  }
}

void Builder::gather(const TaskSet& senders, const TaskSet& receivers, const BlockSizes& sizes,
                     const Message& message) {
  check(message);
  if (message.count <= 0 || !(senders.contains(task_) || receivers.contains(task_))) {
    return;
  }
  GatherShaper shaper;
  std::size_t position = 0;
  for (const Int sender : senders) {
    const Int size = sizes.empty() ? message.size : sizes[position];
    position++ == 0 ? shaper.add(sender, receivers, size) : shaper.add(sender, size);
  }
  add_blocks(std::move(shaper).finish(), false, message);
}

void Builder::scatter(Int sender, const TaskSet& receivers, const BlockSizes& sizes, const Message& message) {
  check(message);
  if (message.count > 0 && (sender == task_ || receivers.contains(task_))) {
    add_blocks(scatter_shape(sender, receivers, sizes_for(receivers, sizes, message)), true, message);
  }
}

void Builder::add_blocks(const BlockShape& shape, bool scatters, const Message& message) {
  Blocks blocks{.scatters = scatters,
                .root = shape.root < 0 ? kEveryMember : processor_of(shape.root),
                .size = shape.size,
                .handling = message.handling};
  // The shaper has found that the total fits.
  Int row_bytes = shape.size * shape.members.size();
  if (!shape.sizes.empty()) {
    std::vector<std::pair<Int, Int>> by_processor;
    for (const Int member : shape.members) {
      by_processor.emplace_back(processor_of(member), shape.sizes[by_processor.size()]);
    }
    if (!mapping_.is_identity()) {
      std::ranges::sort(by_processor);
    }
    for (const auto& [processor, size] : by_processor) {
      blocks.sizes.push_back(size);
      blocks.size = processor == processor_ ? size : blocks.size;
      row_bytes += size;
    }
  }
  const bool has_row = shape.root < 0 || shape.root == task_;
  const Place& place = message.place;
  const Timing timing = timing_of(message);
  add_calls(shape.members, message.count, message, [&] {
    // As in a reduction, what leaves is in the first buffer and what arrives is in the second.
    if (scatters) {
      blocks.row = has_row ? buffers_.first(place, row_bytes, timing) : Location{};
      blocks.block = buffers_.second(place, place, false, blocks.size, timing);
    } else {
      blocks.block = buffers_.first(place, blocks.size, timing);
      blocks.row = has_row ? buffers_.second(place, place, false, row_bytes, timing) : Location{};
    }
    return blocks;
  });
}

Proof Builder::proof_of(const TaskSet& contributors, const TaskSet& receivers) const {
  const TaskSet processors = mapping_.processors_of(contributors);
  return {.series = hash_of(hash_of(processors), hash_of(mapping_.processors_of(receivers))),
          .contributors = contributors.size(),
          .position = contributors.contains(task_) ? position_in(processors, processor_) : -1};
}

void Builder::reduce(const TaskSet& contributors, const TaskSet& receivers, const Reduction& reduction) {
  check(reduction);
  const bool contributes = contributors.contains(task_);
  const bool receives = receivers.contains(task_);
  if (!contributes && !receives) {
    return;
  }
  const ReduceShape shape = shape_of(contributors, receivers, reduction.asynchronous);
  const Timing timing{reduction.asynchronous, reduction.name};
  const Handling after = receives ? reduction.result.handling : Handling::kPlain;
  const bool distributes = shape.distribution.contains(task_);
  Combine combine{.root = shape.root < 0 ? kEveryMember : processor_of(shape.root),
                  .element = reduction.element,
                  .count = reduction.input.count,
                  .before = contributes ? reduction.input.handling : Handling::kPlain,
                  .after = distributes ? Handling::kPlain : after,
                  .form = reduction.form,
                  .op = reduction.op,
                  .contributes = contributes};
  if (reduction.input.handling == Handling::kVerify || reduction.result.handling == Handling::kVerify) {
    combine.proof = proof_of(contributors, receivers);
  }

  const Int size = values::multiply(combine.count, size_of(combine.element));
  const bool combines = shape.members.contains(task_);
  if (contributes) {
    combine.input = buffers_.first(reduction.input.place, size, timing);
  } else if (combines) {
    combine.input = buffers_.for_identity(combine.element, combine.op, size);
  }
  const Int members = shape.members.size();
  const Int longest_piece = combine.count / members + (combine.count % members != 0 ? 1 : 0);
  combine.result =
      buffers_.second(reduction.input.place, reduction.result.place, reduction.result_has_own_place,
                      combine.form == Reducing::kScatter ? longest_piece * size_of(combine.element) : size, timing);
  if (combines) {
    add_collective(shape.members, combine, timing);
  }
  if (distributes) {
    add_collective(
        shape.distribution,
        Distribute{combine.root, combine.element, combine.count, combine.result, after, combine.op, combine.proof},
        timing);
  }
}

}  // namespace parlance::plan
