// Named operations, and pending collectives. A member's part in one takes the steps of the blocking call, on a clock
// that starts at its processor's.

#include <algorithm>
#include <utility>

#include "backends/interpret/timed/timed_scheduler.h"

namespace parlance::interpret {

void TimedScheduler::start_collective(std::int32_t processor, Task& task, const Operation& operation) {
  const ShareId id = start_share(processor, task, operation);
  runners_.resize(std::max<std::size_t>(runners_.size(), id + std::size_t{1}));
  runners_[id] = {.cursors = {{member_in(peer_of(processor))}}};
  if (paths_) {
    paths_->branch(processor, clock_of(id));
  }
  const Execution& execution = *shares_[id].execution;
  if (execution.attendance.arrived == 1 && (execution.ordinal + 1) % kFurthestAhead == 0) {
    errands_of(processor).is_far_ahead = true;
  }
  continue_share(id);
  complete(processor, task, operation);
}

void TimedScheduler::spend(ShareId id, Time PathShare::* activity, Time span) {
  Share& share = shares_[id];
  share.time = after(share.time, span);
  if (paths_) {
    paths_->spend(clock_of(id), share.execution->operation.site, activity, span);
  }
}

void TimedScheduler::continue_share(ShareId id) {
  Runner& runner = runners_[id];
  Share& share = shares_[id];
  const Operation& operation = share.execution->operation;
  const Expansion& expansion = *operation.get<Expansion>();
  while (runner.unfinished == 0) {
    end_step(id);
    const std::optional<collectives::Step> step = next_step(expansion, runner.cursors.even, runner.cursors.varying);
    if (!step) {
      share.is_finished = true;
      settle_awaited(share.processor, operation.name);
      return;
    }
    count_entry();
    runner.combines = step->arrival != collectives::Arrival::kStore;
    // One more for now, so that a message that is delivered at once does not end the step.
    runner.unfinished = 1 + (step->receive ? 1 : 0) + (step->send ? 1 : 0);
    Posting posting{.tag = share.execution->tag, .site = operation.site, .owner = id & Posting::kLargestOwner};
    if (step->receive) {
      posting.sender = expansion.group->processor_of(step->receive.peer);
      posting.size = step->receive.size;
      enter_receive(share.processor, posting, Waiter::kShare, share.time, clock_of(id));
    }
    if (step->send) {
      spend(id, &PathShare::overhead, costs_.send);
      posting.sender = share.processor;
      posting.size = step->send.size;
      posting.flags = Posting::kIsSend;
      enter_send(expansion.group->processor_of(step->send.peer), posting, Waiter::kShare, share.time, clock_of(id));
    }
    --runner.unfinished;
  }
}

void TimedScheduler::end_step(ShareId id) {
  Runner& runner = runners_[id];
  Time& time = shares_[id].time;
  Int bytes_combined = 0;
  if (const FlightId flight = std::exchange(runner.received, kNoFlight); flight != kNoFlight) {
    time = std::max(time, flights_[flight].time);
    if (paths_) {
      paths_->wait_for_arrival(clock_of(id), flight);
    }
    spend(id, &PathShare::overhead, costs_.receive);
    bytes_combined = runner.combines ? flights_.size_of(flight) : 0;
    flights_.remove(flight);
  }
  time = std::max(time, runner.end_of_send);
  if (paths_) {
    paths_->wait_for_ends({clock_of(id), Waiter::kShare});
  }
  spend(id, &PathShare::working, times(bytes_combined, costs_.combine_per_byte));
}

void TimedScheduler::settle_share(ShareId id) {
  if (--runners_[id].unfinished == 0) {
    runnable_shares_.push_back(id);
  }
}

void TimedScheduler::continue_shares() {
  // It may grow meanwhile.
  for (std::size_t i = 0; i < runnable_shares_.size(); ++i) {  // NOLINT(modernize-loop-convert)
    current_ = shares_[runnable_shares_[i]].processor;
    continue_share(runnable_shares_[i]);
  }
  runnable_shares_.clear();
}

TimedScheduler::Owners& TimedScheduler::owners_of(FlightId id) {
  if (id >= owners_.size()) {
    owners_.resize(2 * flights_.capacity());
  }
  return owners_[id];
}

PathTracker::Ends TimedScheduler::sender_of(FlightId id, const Flight& flight) {
  return flight.sending == Waiter::kShare  ? PathTracker::Ends{clock_of(owners_of(id).sender), flight.sending}
         : flight.sending == Waiter::kName ? PathTracker::Ends{flight.sender, flight.sending, owners_of(id).sender}
                                           : PathTracker::Ends{flight.sender, flight.sending};
}

void TimedScheduler::end_owned_send(const Delivery& delivery, const Flight& flight) {
  const std::uint32_t owner = owners_of(delivery.flight).sender;
  if (flight.sending == Waiter::kShare) {
    runners_[owner].end_of_send = delivery.end;
    settle_share(owner);
    return;
  }
  Time& end = pending_of(flight.sender, owner).last_arrival;
  end = std::max(end, delivery.end);
  settle_awaited(flight.sender, owner);
}

void TimedScheduler::hand_over_to_owner(FlightId id, Flight& flight) {
  const std::uint32_t owner = owners_of(id).receiver;
  if (flight.receiving == Waiter::kShare) {
    runners_[owner].received = id;
    settle_share(owner);
    return;
  }
  flight.links[0] = std::exchange(inbox_of(flight.receiver, owner).first, id);
  pending_of(flight.receiver, owner).note_sender(flight.sender);
  settle_awaited(flight.receiver, owner);
}

void TimedScheduler::end_awaiting_names(std::int32_t processor, Task& task, const Operation& operation) {
  for_each_name_in(operation.name, [&](NameId name) { empty_into_arrivals(inbox_of(processor, name)); });
  take_arrivals(processor, task, operation.site);
  for (const ShareId id : shares_awaited(processor, operation.name)) {
    if (paths_) {
      paths_->join(processor, clock_of(id));
    }
    task.done = std::max(task.done, take_share(id));
  }
  Int bytes_to_handle = 0;
  for_each_name_in(operation.name, [&](NameId name) {
    Pending& pending = pending_of(processor, name);
    task.done = std::max(task.done, pending.last_arrival);
    if (paths_) {
      paths_->wait_for_ends({processor, name == kUnnamed ? Waiter::kAwait : Waiter::kName, name});
    }
    count_bytes(bytes_to_handle, take_bytes_to_handle(processor, name));
    count_awaited(task, pending);
  });
  handle(processor, task, operation.site, bytes_to_handle);
}

}  // namespace parlance::interpret
