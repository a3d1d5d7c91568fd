#include "backends/trace/recorder.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

#include "backends/trace/invocations.h"
#include "runtime/plan/collective_shapes.h"
#include "runtime/values/error.h"

namespace parlance::trace {

namespace {

using collectives::Kind;

/// Pairs the ends of multicasts in ticks. No message has a negative one.
Int multicast_tag(SiteId site) { return -1 - Int{site}; }

SiteId site_of(Int multicast_tag) { return static_cast<SiteId>(-1 - multicast_tag); }

}  // namespace

Recorder::Recorder(interpret::Setup& setup, Exporter& exporter, const interpret::TimingModel* ticks)
    : exporter_(exporter),
      ticks_(ticks),
      tasks_(setup.tasks),
      wants_messages_(exporter.wants_messages()),
      requests_(setup.tasks, exporter.scratch_folder()),
      pairing_(exporter.scratch_folder()) {
  setup.listener = this;
  setup.message_listener = wants_messages_ ? this : static_cast<interpret::MessageListener*>(nullptr);
}

// Beyond this, the numbers that tie a processor's sends to their passages could repeat.
Int Recorder::next_sequence() {
  if (sequence_ == std::numeric_limits<std::uint32_t>::max()) [[unlikely]] {
    throw Error("a trace holds fewer than 2^32 events; use fewer repetitions or tasks");
  }
  return sequence_++;
}

Time Recorder::end_of(const Event& event) const {
  // Long enough to be seen.
  if (!event.completed) {
    return event.posted + (ticks_ != nullptr ? 1 : interpret::kPicosecondsInMicrosecond);
  }
  return event.done + (ticks_ != nullptr ? ticks_->pace_of(event.kind, event.asynchronous, event.amount).gap : 0);
}

void Recorder::on_event(const Event& event) {
  Step step{event, next_sequence(), end_of(event)};
  totals_.end = std::max(totals_.end, step.end);
  totals_.reassigns = totals_.reassigns || event.kind == EventKind::kAssignment;
  if (event.kind == EventKind::kSend || event.kind == EventKind::kReceive) {
    on_transfer(step);
  } else if (event.kind == EventKind::kAwait) {
    step.requests = &requests_;
    exporter_.on_step(step);
    end_requests(event.processor, event.name, event.completed ? event.done : Pairing::kNever);
  } else if (event.kind == EventKind::kMulticast && !event.is_expanded && !event.asynchronous) {
    on_multicast_in_ticks(step);
  } else if (!is_local(event.kind)) {
    on_collective(step);
  } else {
    exporter_.on_step(step);
  }
}

void Recorder::on_transfer(Step step) {
  const Event& event = step.event;
  const bool sends = event.kind == EventKind::kSend;
  totals_.unused_tag = std::max(totals_.unused_tag, event.tag + 1);
  if (event.asynchronous) {
    step.request = requests_.add(event.processor, event.name,
                                 {step.sequence, sends, event.posted, event.amount,
                                  static_cast<std::int32_t>(event.peer), static_cast<std::int32_t>(event.tag)});
  }
  exporter_.on_step(step);
  if (wants_messages_ && sends) {
    pairing_.add_dispatched_send({event.processor, event.peer, event.tag}, step.sequence,
                                 {.posted = event.posted, .size = event.amount, .site = event.site}, event.sequence);
  } else if (wants_messages_ && !event.asynchronous) {
    pairing_.add_receive({event.peer, event.processor, event.tag},
                         {step.sequence, false, event.posted, event.completed ? event.done : Pairing::kNever});
  }
}

void Recorder::end_requests(Int processor, NameId name, Time completed) {
  if (wants_messages_) {
    requests_.for_each(processor, name, [&](const Request& request, Int /*index*/) {
      if (!request.sends && !request.is_collective()) {
        pairing_.add_receive({request.peer, processor, request.tag},
                             {request.sequence, false, request.posted, completed});
      }
    });
  }
  requests_.clear(processor, name);
}

void Recorder::on_message(const interpret::Passage& passage) {
  totals_.end = std::max(totals_.end, passage.arrival);
  if (!passage.is_in_collective) {
    pairing_.add_passage(passage);
    return;
  }
  exporter_.on_message({.number = next_sequence(),
                        .kind = Message::Kind::kInCollective,
                        .sender = passage.sender,
                        .receiver = passage.receiver,
                        .size = passage.size,
                        .site = passage.site,
                        .send_posted = passage.ready,
                        .departure = passage.ready,
                        .receive_posted = passage.arrival,
                        .arrival = passage.arrival});
}

/// A statement mostly has the members that it had last time, and comparing bytes is the quickest way to see so.
const Group& Recorder::group_of(SiteId site, const plan::TaskSet& members) {
  last_groups_.resize(std::max<std::size_t>(last_groups_.size(), site + std::size_t{1}));
  const Group*& group = last_groups_[site];
  const auto intervals = members.intervals();
  if (group == nullptr || group->members().intervals().size() != intervals.size() ||
      std::memcmp(group->members().intervals().data(), intervals.data(), intervals.size_bytes()) != 0) {
    group = &groups_.of(members);
  }
  return *group;
}

void Recorder::on_collective(Step step) {
  const Event& event = step.event;
  step.group = &group_of(event.site, event.held_with != nullptr ? *event.held_with : *event.members);
  if (event.is_expanded || event.kind != EventKind::kReduce || !is_in_language_1_5(event)) {
    const Call call{kind_of(event), step.group, event.has_root ? event.peer : step.group->members().lowest()};
    step.calls = {&call, 1};
    if (event.asynchronous) {
      const Invocation made = invocation_of(event, call);
      step.request = requests_.add(
          event.processor, event.name,
          {step.sequence, false, event.posted, made.sent, made.root, made.group, made.received, made.routine});
    }
    exporter_.on_step(step);
    if (event.held_with != nullptr && wants_messages_) {
      pair_pending_multicast(step);
    }
  } else if (!event.completed) {
    exporter_.on_step(step);
  } else {
    std::vector<Share>& shares = reductions_[step.group];
    shares.push_back({step.sequence, event.posted, event.done, static_cast<std::int32_t>(event.processor),
                      event.contributes, event.receives});
    if (std::ssize(shares) == step.group->members().size()) {
      pass_on_reduction(event, *step.group, shares);
      reductions_.erase(step.group);
    }
  }
}

/// Only the root knows the members, so a target's step waits until it has been paired with the root's.
void Recorder::on_multicast_in_ticks(Step step) {
  const Event& event = step.event;
  if (event.processor != event.peer) {
    pairing_.add_receive(
        {event.peer, event.processor, multicast_tag(event.site)},
        {step.sequence, event.in_warmup, event.posted, event.completed ? event.done : Pairing::kNever, event.amount});
    return;
  }
  plan::TaskSet members = plan::TaskSet::only(event.processor, tasks_);
  members.unite(*event.members);
  const Call call{Kind::kBroadcast, &groups_.of(members), event.processor};
  step.group = call.group;
  step.calls = {&call, 1};
  exporter_.on_step(step);
  add_multicast_sends(step);
}

void Recorder::add_multicast_sends(const Step& step) {
  const Event& event = step.event;
  for (const Int target : *event.members) {
    if (target != event.processor) {
      pairing_.add_send({event.processor, target, multicast_tag(event.site)}, step.sequence,
                        {event.posted, event.posted, Pairing::kNever, event.amount, event.site, step.group->number()});
    }
  }
}

void Recorder::pair_pending_multicast(const Step& step) {
  const Event& event = step.event;
  pending_multicasts_.insert(event.site);
  if (event.processor == event.peer) {
    add_multicast_sends(step);
  } else {
    pending_targets_[{event.processor, event.sequence}] = {
        {event.peer, event.processor, multicast_tag(event.site)},
        {step.sequence, event.in_warmup, event.posted, Pairing::kNever, event.amount}};
  }
}

void Recorder::on_completion(const interpret::Completion& completion) {
  if (const auto target = pending_targets_.extract({completion.processor, completion.sequence})) {
    auto [channel, receive] = target.mapped();
    receive.completed = completion.finished;
    pairing_.add_receive(channel, receive);
  }
}

void Recorder::pass_on_target(const Pairing::Channel& channel, const Pairing::Send* send,
                              const Pairing::Receive& receive) {
  const Event event{.kind = EventKind::kMulticast,
                    .completed = receive.completed != Pairing::kNever,
                    .in_warmup = receive.in_warmup,
                    .site = site_of(channel.tag),
                    .processor = channel.receiver,
                    .peer = channel.sender,
                    .amount = receive.size,
                    .posted = receive.posted,
                    .done = std::max(receive.posted, receive.completed)};
  const Call call{Kind::kBroadcast, send != nullptr ? &groups_.at(send->group) : nullptr, channel.sender};
  exporter_.on_step({.event = event,
                     .sequence = receive.sequence,
                     .end = end_of(event),
                     .group = call.group,
                     .calls = {&call, send != nullptr ? 1U : 0U}});
}

Totals Recorder::finish() {
  for (Int processor = 0; processor < tasks_; ++processor) {
    end_requests(processor, kUnnamed, Pairing::kNever);
  }
  pairing_.drain([this](const Pairing::Channel& channel, const Pairing::Send* send, const Pairing::Receive& receive) {
    const bool is_multicast = channel.tag < 0;
    if (is_multicast && !is_pending_multicast(site_of(channel.tag))) {
      pass_on_target(channel, send, receive);
    }
    const Time arrival = send == nullptr ? Pairing::kNever : is_multicast ? receive.completed : send->arrival;
    if (arrival != Pairing::kNever) {
      exporter_.on_message({receive.sequence, is_multicast ? Message::Kind::kMulticast : Message::Kind::kPlain,
                            channel.sender, channel.receiver, send->size, is_multicast ? 0 : channel.tag, send->site,
                            send->posted, send->departure, receive.posted, arrival,
                            receive.completed != Pairing::kNever ? std::optional(receive.completed) : std::nullopt});
    }
  });
  return totals_;
}

void Recorder::pass_on_reduction(Event event, const Group& group, std::vector<Share>& shares) {
  std::ranges::sort(shares, {}, &Share::processor);
  plan::TaskSet contributors;
  plan::TaskSet receivers;
  for (const Share& share : shares) {
    share.contributes ? contributors.append(share.processor) : void();
    share.receives ? receivers.append(share.processor) : void();
  }
  const plan::ReduceShape shape = plan::shape_of(contributors, receivers);
  const std::array<Call, 2> calls{
      Call{shape.root < 0 ? Kind::kAllreduce : Kind::kReduce, &groups_.of(contributors),
           shape.root < 0 ? contributors.lowest() : shape.root},
      Call{Kind::kBroadcast, shape.distribution.empty() ? nullptr : &groups_.of(shape.distribution), shape.root}};
  for (const Share& share : shares) {
    event.processor = share.processor;
    event.posted = share.posted;
    event.done = share.done;
    event.contributes = share.contributes;
    event.receives = share.receives;
    const bool is_in_broadcast = calls[1].group != nullptr && (share.receives || share.processor == shape.root);
    exporter_.on_step(
        {.event = event,
         .sequence = share.sequence,
         .end = end_of(event),
         .group = &group,
         .calls = {calls.data() + (share.contributes ? 0 : 1), calls.data() + (is_in_broadcast ? 2 : 1)}});
  }
}

}  // namespace parlance::trace
