#include <algorithm>
#include <utility>

#include "backends/interpret/evaluate/evaluator.h"
#include "runtime/plan/needs.h"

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
                               .place = place_of(message.place),
                               .name = message.name};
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
                   .name = message.name,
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
    ledger_.post(side.sends ? sender : receiver, side.shared->name, side.sends ? Ledger::kSends : Ledger::kReceives,
                 side.count);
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
        post({receiver, sides.receive.operation, sender, sides.receive.count});
      }
      // They follow all receives.
      if (sides.send.count > 0) {
        sends_.push_back({sender, sides.send.operation, receiver, sides.send.count});
      }
      if (ledger_.active()) {
        enter_in_ledger(sides.send, sender, receiver, sides.are_paired);
        enter_in_ledger(sides.receive, sender, receiver, sides.are_paired);
        if (foresight_.follows_buffers()) {
          foresight_.place(receiver, sides.receive.message, false);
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
    foresight_.place(sender, message, true);
  }
  note_selection(has_pair);
}

void Evaluator::plan(const ir::Await& await) {
  const plan::TaskSet tasks = select(await.tasks);
  add_for(tasks, {.verb = Verb::kAwait, .event = EventKind::kAwait, .name = await.name});
  for (const Int task : ledger_.active() ? tasks : plan::TaskSet()) {
    ledger_.await(processor_of(task), await.name);
    if (foresight_.follows_buffers()) {
      foresight_.await(processor_of(task), await.name);
    }
  }
}

}  // namespace parlance::interpret
