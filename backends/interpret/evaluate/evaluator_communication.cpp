#include <algorithm>
#include <utility>

#include "backends/interpret/evaluate/evaluator.h"
#include "runtime/plan/needs.h"
#include "runtime/values/arithmetic.h"

namespace parlance::interpret {
namespace {

/// Tags below this stand for themselves; the others are numbered from it.
constexpr std::int32_t kFirstCodedTag = 1 << 30;

bool have_one_tag(const plan::Message& send, const plan::Message& receive) {
  return send.tag.is_text == receive.tag.is_text && send.tag.number == receive.tag.number &&
         send.tag.text == receive.tag.text;
}

bool count_varies(const ir::Transfer& transfer) {
  const ir::Uses uses((transfer.send ? transfer.send : transfer.receive)->count);
  return uses.mentions(transfer.senders.variable) || uses.mentions(transfer.receivers.variable);
}

std::size_t bytes_of(const plan::TaskSet& tasks) { return tasks.intervals().size_bytes(); }

}  // namespace

plan::Place Evaluator::place_of(const ir::Place& place) {
  return {place.unique, scope_.integer(place.buffer, plan::kDefaultBuffer), scope_.integer(place.offset, 0),
          place.alignment, scope_.integer(place.alignment_bytes, 0)};
}

plan::Message Evaluator::message_of(const ir::Message& message) {
  const auto* text = std::get_if<std::string>(&message.tag);
  const plan::Message computed{.count = scope_.integer(message.count),
                               .size = scope_.integer(message.size),
                               .asynchronous = message.asynchronous,
                               .handling = message.handling,
                               .tag = text != nullptr
                                          ? plan::Tag{.is_text = true, .text = *text}
                                          : plan::Tag{.number = scope_.integer(std::get<ir::Expression>(message.tag))},
                               .place = place_of(message.place)};
  plan::check(computed);
  return computed;
}

std::int32_t Evaluator::code_of(const plan::Tag& tag) {
  if (!tag.is_text && tag.number >= 0 && tag.number < kFirstCodedTag) {
    return static_cast<std::int32_t>(tag.number);
  }
  return tag_codes_.try_emplace(plan::spelling_of(tag), kFirstCodedTag + static_cast<std::int32_t>(tag_codes_.size()))
      .first->second;
}

// With nothing else on its way, many equal messages in a row reveal no more than two.
Int Evaluator::shortened(Int count) const {
  const bool may = setup_.shorten_loops && active_.size() == setup_.tasks && ledger_.unmatched() == 0;
  return may ? std::min<Int>(count, 2) : count;
}

void Evaluator::prepare(Side& side, const plan::Message& message) {
  side.count = message.count;
  if (foresight_.follows_buffers()) {
    side.message = message;
  }
  const std::int32_t tag = code_of(message.tag);
  if (message.count > 0 && (!side.shared || side.shared->amount != message.size || side.shared->tag != tag)) {
    side.shared = {.verb = side.sends ? Verb::kSend : Verb::kReceive,
                   .event = side.sends ? EventKind::kSend : EventKind::kReceive,
                   .asynchronous = message.asynchronous,
                   .is_handled = message.handling != Handling::kPlain,
                   .site = site_,
                   .tag = tag,
                   .amount = message.size};
    side.operation = writer_.share(*side.shared);
  }
}

void Evaluator::prepare(const ir::Transfer& transfer, Sides& sides, bool sends, bool receives) {
  const plan::Message send = sends ? message_of(*transfer.send) : plan::Message{.count = 0};
  const plan::Message receive = receives ? message_of(*transfer.receive) : plan::Message{.count = 0};
  prepare(sides.send, send);
  prepare(sides.receive, receive);
  sides.are_paired = sends && receives && have_one_tag(send, receive);
  if (sides.are_paired && !send.asynchronous && !receive.asynchronous) {
    sides.send.count = sides.receive.count = shortened(send.count);
  }
}

void Evaluator::enter_in_ledger(const Side& side, Int sender, Int receiver, bool is_paired) {
  if (side.count > 0 && side.shared->asynchronous) {
    ledger_.post(side.sends ? sender : receiver, side.sends, side.count);
  }
  if (side.count > 0 && !is_paired && skips_iterations()) {
    ledger_.move(sender, receiver, side.shared->tag, side.sends ? side.count : -side.count);
  }
}

void Evaluator::plan(const ir::Transfer& transfer) {
  const bool flips = transfer.receivers_are_outer;
  const bool varies = traits().varies_by_task || active_.size() != setup_.tasks;
  Sides sides;
  bool is_prepared = false;
  bool has_pair = false;
  const auto take = [&](std::span<const Pair> pairs) {
    for (const Pair& pair : pairs) {
      const Int sending_task = flips ? pair.inner : pair.outer;
      const Int receiving_task = flips ? pair.outer : pair.inner;
      if (varies || !is_prepared) {
        scope_.bind(transfer.senders.variable, sending_task);
        scope_.bind(transfer.receivers.variable, receiving_task);
        const bool sends = transfer.send && is_active(sending_task);
        const bool receives = transfer.receive && is_active(receiving_task);
        prepare(transfer, sides, sends, receives);
        is_prepared = true;
        has_pair = has_pair || sends || receives;
      }
      const auto sender = static_cast<std::int32_t>(processor_of(sending_task));
      const auto receiver = static_cast<std::int32_t>(processor_of(receiving_task));
      if (sides.receive.count > 0) {
        post({receiver, {sides.receive.operation, sender}, sides.receive.count});
      }
      // They follow all receives.
      if (sides.send.count > 0) {
        sends_.push_back({sender, {sides.send.operation, receiver}, sides.send.count});
      }
      if (ledger_.active()) {
        enter_in_ledger(sides.send, sender, receiver, sides.are_paired);
        enter_in_ledger(sides.receive, sender, receiver, sides.are_paired);
        if (foresight_.follows_buffers()) {
          foresight_.place(receiver, sides.receive.message);
          placed_sends_.emplace_back(sender, sides.send.message);
        }
      }
    }
    writer_.expect(3 * static_cast<double>(sends_.size()));
  };
  const auto announce = [&](double pairs) {
    // Unless most pairs may have nothing to send, a statement that is too large is known to be so now.
    if (pairs > static_cast<double>(setup_.tasks) && active_.size() == setup_.tasks && !count_varies(transfer)) {
      writer_.expect(transfer.send ? 3 * pairs : pairs);
    }
  };
  const ir::Tasks& outer = flips ? transfer.receivers : transfer.senders;
  // If the other side posts nothing, a task outside the branch has no share, so its peers must not be computed.
  const bool inner_posts = (flips ? transfer.send : transfer.receive).has_value();
  selector_.for_pairs(outer, inner_posts ? selector_.members(outer) : active_among(outer),
                      flips ? transfer.senders : transfer.receivers, std::ref(announce), std::ref(take));
  for (const Posting& posting : sends_) {
    post(posting);
  }
  sends_.clear();
  for (const auto& [sender, message] : std::exchange(placed_sends_, {})) {
    foresight_.place(sender, message);
  }
  note_selection(has_pair);
}

void Evaluator::plan(const ir::Await& await) {
  const plan::TaskSet tasks = select(await.tasks);
  add_for(tasks, {.verb = Verb::kAwait, .event = EventKind::kAwait});
  for (const Int task : ledger_.active() ? tasks : plan::TaskSet()) {
    ledger_.await(processor_of(task));
    if (foresight_.follows_buffers()) {
      foresight_.buffers_of(processor_of(task)).release_pending();
    }
  }
}

// `meeting` comes with tasks, and is stored with processors.
void Evaluator::meet(EventKind event, Meeting meeting, Int size, Int count, const std::function<int(Int)>& role_of,
                     const Roles& roles) {
  const plan::TaskSet present = common_to(meeting.members, active_);
  if (present.empty()) {
    return;
  }
  pulse_(static_cast<std::size_t>(present.size()));
  meeting.members = scope_.mapping.processors_of(meeting.members);
  meeting.targets = scope_.mapping.processors_of(meeting.targets);
  meeting.root = meeting.has_root ? processor_of(meeting.root) : 0;
  auto shared = std::make_shared<Meeting>(meeting);
  if (apart_ > 0) {
    // Tasks that are planned separately must still find each other, but only if they agree on the call.
    shared = meetings_apart_.try_emplace({site_, meeting.root, size, meeting.members, roles}, shared).first->second;
  }
  const std::uint32_t operation =
      writer_.share({.verb = Verb::kMeet, .event = event, .site = site_, .amount = size, .detail = shared},
                    sizeof(Meeting) + bytes_of(meeting.members) + bytes_of(meeting.targets));
  for (const Int task : present) {
    post({static_cast<std::int32_t>(processor_of(task)), {operation, role_of(task)}, count});
  }
}

void Evaluator::synchronize(const plan::TaskSet& tasks) {
  if (costs_) {
    expand_barrier(tasks);
    return;
  }
  meet(EventKind::kSynchronize, {{.members = tasks}}, 0, 1, [](Int) { return kContributes | kReceives; });
}

void Evaluator::plan(const ir::Synchronize& synchronize) {
  const plan::TaskSet tasks = selector_.members(synchronize.tasks);
  note_selection(!tasks.empty());
  this->synchronize(tasks);
}

void Evaluator::multicast_from(const plan::MulticastSender& sender) {
  const Int count = shortened(sender.message.count);
  Meeting meeting{{.members = plan::TaskSet::only(sender.task, setup_.tasks), .has_root = true}, sender.receivers};
  meeting.members.unite(sender.receivers);
  if (setup_.multicasts == Multicasts::kHeld) {
    meeting.root = sender.task;
    meeting.holds_everybody = true;
    meet(EventKind::kMulticast, meeting, sender.message.size, count,
         [&](Int task) { return task == sender.task ? kContributes | kReceives : kReceives; });
    return;
  }
  const auto root = static_cast<std::int32_t>(processor_of(sender.task));
  // Negative tags are no message's, and each statement has its own.
  Operation operation{.verb = Verb::kListen,
                      .event = EventKind::kMulticast,
                      .site = site_,
                      .tag = -1 - static_cast<std::int32_t>(site_),
                      .amount = sender.message.size};
  const std::uint32_t listen = writer_.share(operation);
  for (const Int task : common_to(sender.receivers, active_)) {
    if (task != sender.task) {
      post({static_cast<std::int32_t>(processor_of(task)), {listen, root}, count});
    }
  }
  pulse_(static_cast<std::size_t>(sender.receivers.size()));
  if (is_active(sender.task)) {
    operation.verb = Verb::kMulticast;
    operation.detail = std::make_shared<Meeting>(Meeting{{scope_.mapping.processors_of(meeting.members), root, true},
                                                         scope_.mapping.processors_of(meeting.targets)});
    post({root, {writer_.share(operation, sizeof(Meeting) + 2 * bytes_of(meeting.members)), root}, count});
  }
}

void Evaluator::plan(const ir::Multicast& multicast) {
  const bool is_fixed = selector_.is_fixed(multicast.senders, multicast.receivers);
  std::vector<plan::MulticastSender> senders;
  std::optional<plan::TaskSet> receivers;
  double pairs = 0;
  for (const Int task : selector_.members(multicast.senders)) {
    scope_.bind(multicast.senders.variable, task);
    if (!is_fixed || !receivers) {
      receivers = selector_.members(multicast.receivers, task);
    }
    if (!receivers->empty()) {
      const plan::Message& message =
          senders.emplace_back(plan::MulticastSender{task, *receivers, message_of(multicast.message)}).message;
      const bool pairs_are_planned = message.count > 0 && !costs_ && setup_.multicasts != Multicasts::kAsOneCall;
      pairs += static_cast<double>(pairs_are_planned ? receivers->size() : std::ssize(receivers->intervals()));
      writer_.expect(pairs);
    }
  }
  note_selection(!senders.empty());
  if (costs_) {
    for (const plan::MulticastRound& round : plan::rounds_of(senders)) {
      round.shape == plan::MulticastRound::kOneToMany ? expand_broadcast(round) : expand_exchange(round);
    }
    return;
  }
  if (setup_.multicasts == Multicasts::kAsOneCall) {
    for (const plan::MulticastRound& round : plan::rounds_of(senders)) {
      meet(EventKind::kMulticast, {{.members = round.members, .root = round.senders[0]->task, .has_root = true}},
           round.senders[0]->message.size, shortened(round.count), [](Int) { return kContributes | kReceives; });
    }
    return;
  }
  for (const plan::MulticastSender& sender : senders) {
    if (sender.message.count > 0) {
      multicast_from(sender);
    }
  }
}

void Evaluator::plan(const ir::Reduce& reduce) {
  const plan::TaskSet contributors = selector_.members(reduce.contributors);
  plan::TaskSet receivers = contributors;
  if (reduce.receivers && !contributors.empty() && selector_.is_fixed(reduce.contributors, *reduce.receivers)) {
    receivers = selector_.members(*reduce.receivers);
  } else if (reduce.receivers) {
    plan::TaskSetUnion named;
    for (const Int task : contributors) {
      scope_.bind(reduce.contributors.variable, task);
      named.add(selector_.members(*reduce.receivers));
      pulse_(1);
    }
    receivers = named.result();
  }
  note_selection(!receivers.empty());
  if (receivers.empty()) {
    return;
  }
  const auto operand_of = [&](const ir::Operand& operand) {
    return plan::Operand{scope_.integer(operand.count), operand.handling, place_of(operand.place)};
  };
  const plan::Reduction reduction{reduce.element, operand_of(reduce.input), operand_of(reduce.result),
                                  reduce.result_has_own_place};
  plan::check(reduction);
  if (costs_) {
    expand_reduction(contributors, receivers, reduction);
    return;
  }
  Meeting meeting{{.members = contributors}};
  meeting.members.unite(receivers);
  const auto role_of = [&](Int task) {
    return (contributors.contains(task) ? kContributes : 0) | (receivers.contains(task) ? kReceives : 0);
  };
  meet(EventKind::kReduce, meeting, values::multiply(reduction.input.count, plan::size_of(reduce.element)), 1, role_of,
       {contributors, receivers});
}

}  // namespace parlance::interpret
