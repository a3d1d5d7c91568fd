// Collectives in logical time, where each is one event on each member.

#include "backends/interpret/evaluate/evaluator.h"

namespace parlance::interpret {
namespace {

std::size_t bytes_of(const Meeting& meeting) {
  return sizeof(Meeting) + meeting.members.intervals().size_bytes() + meeting.targets.intervals().size_bytes() +
         meeting.sizes.size() * sizeof(Int);
}

int both_roles(Int /*task*/) { return kContributes | kReceives; }

}  // namespace

void Evaluator::meet(Operation call, Meeting meeting, Int count, const std::function<int(Int)>& role_of,
                     const Roles& roles) {
  const auto shared = shared_apart(call, std::make_shared<Meeting>(std::move(meeting)), roles);
  call.verb = call.asynchronous ? Verb::kStart : Verb::kMeet;
  call.detail = shared;
  count = call.asynchronous ? count : shortened(count);
  declare(call, count);
  const std::uint32_t operation = writer_.share(call, bytes_of(*shared));
  for_each_active(shared->members, [&](Int task, collectives::Member member) {
    const auto processor = static_cast<std::int32_t>(processor_of(task));
    post({processor, operation, seat_of(member, role_of(task)), count});
    if (call.asynchronous && ledger_.active()) {
      ledger_.post(processor, call.name, Ledger::kCollectives, count);
    }
  });
}

void Evaluator::meet_for_barrier(const Operation& call, const plan::TaskSet& tasks) {
  meet(call, {{.members = scope_.mapping.processors_of(tasks)}}, 1, both_roles);
}

void Evaluator::meet_for_reduction(const Operation& call, const plan::TaskSet& contributors,
                                   const plan::TaskSet& receivers, const plan::Reduction& reduction) {
  plan::TaskSet members = contributors;
  members.unite(receivers);
  // A blocking one may be two calls, with different roots.
  Meeting meeting{call.asynchronous ? collective_of(members, plan::shape_of(contributors, receivers, true).root)
                                    : Collective{scope_.mapping.processors_of(members)}};
  meeting.form = reduction.form;
  meeting.op = reduction.op;
  meeting.element = reduction.element;
  if (receivers != members) {
    meeting.targets = scope_.mapping.processors_of(receivers);
  }
  const auto role_of = [&](Int task) {
    return (contributors.contains(task) ? kContributes : 0) | (receivers.contains(task) ? kReceives : 0);
  };
  meet(call, std::move(meeting), 1, role_of, {contributors, receivers});
}

void Evaluator::meet_for_blocks(const Operation& call, const plan::BlockShape& shape, const plan::TaskSet& owners,
                                Int count) {
  const auto role_of = [&](Int task) {
    const bool has_block = owners.contains(task);
    const bool has_row = shape.root < 0 || task == shape.root;
    const bool scatters = call.event == EventKind::kScatter;
    return ((scatters ? has_row : has_block) ? kContributes : 0) | ((scatters ? has_block : has_row) ? kReceives : 0);
  };
  meet(call, {collective_of(shape)}, count, role_of, {owners, {}});
}

void Evaluator::meet_for_multicast(const std::vector<plan::MulticastSender>& senders) {
  if (setup_.multicasts == Multicasts::kAsOneCall) {
    for (const plan::MulticastRound& round : plan::rounds_of(senders)) {
      const plan::MulticastSender& first = *round.senders[0];
      meet(call_of(EventKind::kMulticast, first.message), {collective_of(round.members, first.task)}, round.count,
           both_roles);
    }
    return;
  }
  for (const plan::MulticastSender& sender : senders) {
    if (sender.message.count > 0) {
      multicast_from(sender);
    }
  }
}

void Evaluator::multicast_from(const plan::MulticastSender& sender) {
  plan::TaskSet members = plan::TaskSet::only(sender.task, setup_.tasks);
  members.unite(sender.receivers);
  Meeting meeting{collective_of(members, sender.task), scope_.mapping.processors_of(sender.receivers)};
  Operation call = call_of(EventKind::kMulticast, sender.message);
  meeting.holds_everybody = setup_.multicasts == Multicasts::kHeld;
  if (meeting.holds_everybody || call.asynchronous) {
    meeting.needs_only_root = !meeting.holds_everybody;
    const int root_role = meeting.holds_everybody ? kContributes | kReceives : kContributes;
    meet(call, std::move(meeting), sender.message.count,
         [&](Int task) { return task == sender.task ? root_role : int{kReceives}; });
    return;
  }
  const Int count = shortened(sender.message.count);
  const auto root = static_cast<std::int32_t>(meeting.root);
  // Negative tags are no message's, and each statement has its own.
  call.tag = -1 - static_cast<std::int32_t>(site_);
  call.verb = Verb::kListen;
  const std::uint32_t listen = writer_.share(call);
  for_each_active(meeting.members, [&](Int task, collectives::Member) {
    if (task != sender.task) {
      post({static_cast<std::int32_t>(processor_of(task)), listen, root, count});
    }
  });
  if (is_active(sender.task)) {
    const std::size_t bytes = bytes_of(meeting);
    call.verb = Verb::kMulticast;
    call.detail = std::make_shared<Meeting>(std::move(meeting));
    post({root, writer_.share(call, bytes), root, count});
  }
}

}  // namespace parlance::interpret
