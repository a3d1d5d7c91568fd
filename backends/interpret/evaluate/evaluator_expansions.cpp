// Collectives on a modelled machine, where each is carried out as messages.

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

std::shared_ptr<Expansion> expansion_of(Kind kind, Collective collective, Int bytes) {
  const Member root = plan::position_in(collective.members, collective.root);
  return std::make_shared<Expansion>(Expansion{std::move(collective), {.kind = kind, .root = root, .bytes = bytes}});
}

std::size_t bytes_of(const Expansion& expansion) {
  std::size_t bytes =
      sizeof(Expansion) + expansion.members.intervals().size_bytes() + 2 * expansion.sizes.size() * sizeof(Int);
  for (const std::vector<collectives::Part>& parts : expansion.sent) {
    bytes += 2 * (sizeof(std::vector<collectives::Part>) + parts.size() * sizeof(parts[0]));
  }
  return bytes;
}

/// Equal only for equal exchanges.
std::vector<Int> blocks_of(const Expansion& expansion) {
  std::vector<Int> blocks;
  for (const std::vector<collectives::Part>& parts : expansion.sent) {
    blocks.push_back(std::ssize(parts));
    for (const collectives::Part& part : parts) {
      blocks.insert(blocks.end(), {part.peer, part.size});
    }
  }
  return blocks;
}

}  // namespace

/// `share_of` is asked once for each active member, if touching takes time.
void Evaluator::expand(Operation call, std::shared_ptr<Expansion> expansion, Int count,
                       const std::function<Handled(Int task, Member)>& share_of) {
  if (call.asynchronous && apart_ > 0) {
    expansion = shared_apart(call, expansion, {}, blocks_of(*expansion));
  }
  call.verb = call.asynchronous ? Verb::kStart : Verb::kCollective;
  // Negative tags are no message's, and each statement has its own.
  call.tag = -1 - static_cast<std::int32_t>(site_);
  call.detail = expansion;
  declare(call, count);
  const std::uint32_t operation = writer_.share(call, bytes_of(*expansion));
  std::map<std::pair<Int, bool>, std::uint32_t> handlings;
  const auto handle = [&](Int processor, Int amount, bool at_await) {
    if (amount > 0) {
      const auto [entry, is_new] = handlings.try_emplace({amount, at_await});
      if (is_new) {
        entry->second = writer_.share(
            {.verb = Verb::kHandle, .asynchronous = at_await, .site = site_, .name = call.name, .amount = amount});
      }
      writer_.add(processor, entry->second);
    }
  };
  const PlanWriter::Position start = writer_.position();
  for_each_active(expansion->members, [&](Int task, Member member) {
    const auto processor = static_cast<std::int32_t>(processor_of(task));
    const Handled handled = touching_takes_time() ? share_of(task, member) : Handled();
    handle(processor, handled.before, false);
    post({processor, operation, seat_of(member), 1});
    handle(processor, handled.after, call.asynchronous);
    if (call.asynchronous && ledger_.active()) {
      ledger_.post(processor, call.name, Ledger::kCollectives, count);
    }
  });
  writer_.repeat_since(start, count);
}

void Evaluator::expand_barrier(const Operation& call, const plan::TaskSet& tasks) {
  expand(call, expansion_of(Kind::kBarrier, collective_of(tasks, -1), 0), 1, [&](Int task, Member) {
    foresight_.place_barrier(processor_of(task), call.asynchronous, call.name);
    return Handled();
  });
}

void Evaluator::expand_broadcast(const plan::MulticastRound& round) {
  const Int root = round.senders.front()->task;
  plan::Message message = round.senders.front()->message;
  message.count = round.count;
  const Int bytes = if_handled(message.handling, message.size);
  expand(call_of(EventKind::kMulticast, message),
         expansion_of(Kind::kBroadcast, collective_of(round.members, root), message.size), round.count,
         [&](Int task, Member) {
           foresight_.place_collective(processor_of(task), message, message.size, std::nullopt);
           return task == root ? Handled{.before = bytes} : Handled{.after = bytes};
         });
}

void Evaluator::expand_multicasts(const plan::MulticastRound& round) {
  plan::Message first = round.senders.front()->message;
  first.count = round.count;
  const auto expansion = expansion_of(Kind::kAlltoall, collective_of(round.members, -1), first.size);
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
  expand(call_of(EventKind::kMulticast, first), expansion, round.count, [&](Int task, Member member) {
    const auto index = static_cast<std::size_t>(member);
    const Int out = varies ? total_of(expansion->sent[index]) : values::multiply(first.size, round.members.size());
    const Int in = varies ? total_of(expansion->received[index]) : out;
    foresight_.place_collective(processor_of(task), first, out, in);
    return Handled{if_handled(first.handling, out), if_handled(first.handling, in)};
  });
}

void Evaluator::expand_blocks(const Operation& call, const plan::BlockShape& shape, const plan::Message& message) {
  const Kind kind = call.event == EventKind::kExchange  ? Kind::kAlltoall
                    : call.event == EventKind::kScatter ? Kind::kScatter
                    : shape.root < 0                    ? Kind::kAllgather
                                                        : Kind::kGather;
  const auto expansion = expansion_of(kind, collective_of(shape), shape.size);
  Int whole_row = values::multiply(shape.size, shape.members.size());
  for (const Int size : shape.sizes) {
    whole_row = values::add(whole_row, size);
  }
  expand(call, expansion, message.count, [&](Int task, Member member) {
    const std::optional<Int> row = shape.root < 0 || task == shape.root ? std::optional(whole_row) : std::nullopt;
    const Int block = shape.sizes.empty() ? shape.size : expansion->sizes[static_cast<std::size_t>(member)];
    const std::optional<Int> out = kind == Kind::kAlltoall || kind == Kind::kScatter ? row : block;
    const std::optional<Int> in = kind == Kind::kScatter ? block : row;
    foresight_.place_collective(processor_of(task), message, out, in);
    return Handled{if_handled(message.handling, out.value_or(0)), if_handled(message.handling, in.value_or(0))};
  });
}

void Evaluator::expand_reduction(const Operation& call, const plan::TaskSet& contributors,
                                 const plan::TaskSet& receivers, const plan::Reduction& reduction) {
  const plan::ReduceShape shape = plan::shape_of(contributors, receivers, reduction.asynchronous);
  const Int element_bytes = plan::size_of(reduction.element);
  const auto step = [&](Kind kind, const plan::TaskSet& members) {
    const bool combines = kind != Kind::kBroadcast;
    const auto expansion = expansion_of(kind, collective_of(members, shape.root), call.amount);
    expansion->form = reduction.form;
    expansion->op = reduction.op;
    expansion->element = reduction.element;
    expansion->call.element_bytes = element_bytes;
    expansion->call.is_exclusive = reduction.form == Reducing::kExclusiveScan;
    expand(call, expansion, 1, [&](Int task, Member member) {
      const auto result_of = [&](Member owner) {
        return kind == Kind::kReduceScatter
                   ? element_bytes * collectives::scattered_piece(reduction.input.count, members.size(), owner).count
                   : call.amount;
      };
      const bool contributes = combines && contributors.contains(task);
      foresight_.place_reduction(processor_of(task), reduction, contributes, result_of(0));
      const bool has_result = receivers.contains(task) && !(combines && shape.distribution.contains(task)) &&
                              !(expansion->call.is_exclusive && member == 0);
      return Handled{contributes ? if_handled(reduction.input.handling, call.amount) : 0,
                     has_result ? if_handled(reduction.result.handling, result_of(member)) : 0};
    });
  };
  step(reduction.form == Reducing::kScatter ? Kind::kReduceScatter
       : reduction.form != Reducing::kWhole ? Kind::kScan
       : shape.root < 0                     ? Kind::kAllreduce
                                            : Kind::kReduce,
       shape.members);
  if (!shape.distribution.empty()) {
    step(Kind::kBroadcast, shape.distribution);
  }
}

}  // namespace parlance::interpret
