#include "backends/trace/recorder.h"

#include <algorithm>

#include "backends/interpret/joint_plan.h"
#include "runtime/plan/collective_shapes.h"

namespace parlance::trace {

using collectives::Kind;

Time Recorder::end_of(const Event& event) const {
  // Long enough to be seen.
  if (!event.completed) {
    return event.posted + (ticks_ != nullptr ? 1 : interpret::kPicosecondsInMicrosecond);
  }
  return event.done + (ticks_ != nullptr ? ticks_->pace_of(event.kind, event.asynchronous, event.amount).gap : 0);
}

void Recorder::on_activity(const interpret::Activity& activity) {
  const Event& event = activity.event;
  const Step step{event, sequence_++, end_of(event), activity.message, activity.requests};
  totals_.end = std::max(totals_.end, step.end);
  totals_.unused_tag = std::max(totals_.unused_tag, event.tag + 1);
  totals_.reassigns = totals_.reassigns || event.kind == EventKind::kAssignment;
  if (activity.collective == interpret::kNoNumber) {
    exporter_.on_step(step);
  } else {
    on_collective(activity, step);
  }
}

void Recorder::on_message(const Message& message) {
  if (message.send && message.receive && message.arrival) {
    totals_.end = std::max(totals_.end, *message.arrival);
    exporter_.on_message(message, sequence_++);
  }
}

/// From the first member to be heard, which in a buffered multicast is the root.
const Group& Recorder::group_of(const Event& event) {
  if (event.held_with != nullptr) {
    return groups_.of(*event.held_with);
  }
  if (event.kind != EventKind::kMulticast || event.is_expanded) {
    return groups_.of(*event.members);
  }
  plan::TaskSet members = plan::TaskSet::only(event.peer, event.peer + 1);
  members.unite(*event.members);
  return groups_.of(members);
}

void Recorder::on_collective(const interpret::Activity& activity, Step step) {
  const Event& event = activity.event;
  const auto [entry, is_new] = gatherings_.try_emplace(activity.collective);
  Gathering& gathering = entry->second;
  if (is_new) {
    gathering.group = &group_of(event);
    gathering.missing = gathering.group->members().size();
  }
  --gathering.missing;
  step.group = gathering.group;
  if (event.kind != EventKind::kReduce || event.is_expanded) {
    const bool is_barrier = event.kind == EventKind::kSynchronize;
    const Call call{event.is_expanded ? event.expansion->call.kind
                    : is_barrier      ? Kind::kBarrier
                                      : Kind::kBroadcast,
                    step.group, is_barrier ? step.group->members().lowest() : event.peer};
    step.calls = {&call, 1};
    exporter_.on_step(step);
  } else if (!event.completed) {
    exporter_.on_step(step);
  } else {
    gathering.reduction = event;
    gathering.shares.push_back({step.sequence, event.posted, event.done, static_cast<std::int32_t>(event.processor),
                                event.contributes, event.receives});
    if (gathering.missing == 0) {
      pass_on_reduction(gathering);
    }
  }
  if (gathering.missing == 0) {
    gatherings_.erase(entry);
  }
}

void Recorder::pass_on_reduction(Gathering& gathering) {
  std::ranges::sort(gathering.shares, {}, &Share::processor);
  plan::TaskSet contributors;
  plan::TaskSet receivers;
  for (const Share& share : gathering.shares) {
    share.contributes ? contributors.append(share.processor) : void();
    share.receives ? receivers.append(share.processor) : void();
  }
  const plan::ReduceShape shape = plan::shape_of(contributors, receivers);
  const std::array<Call, 2> calls{
      Call{shape.root < 0 ? Kind::kAllreduce : Kind::kReduce, &groups_.of(contributors),
           shape.root < 0 ? contributors.lowest() : shape.root},
      Call{Kind::kBroadcast, shape.distribution.empty() ? nullptr : &groups_.of(shape.distribution), shape.root}};
  Event& event = gathering.reduction;
  event.members = &gathering.group->members();
  for (const Share& share : gathering.shares) {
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
         .group = gathering.group,
         .calls = {calls.data() + (share.contributes ? 0 : 1), calls.data() + (is_in_broadcast ? 2 : 1)}});
  }
}

}  // namespace parlance::trace
