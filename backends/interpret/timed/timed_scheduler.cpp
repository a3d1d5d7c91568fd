// All that a plain message passes through is in this one file, so that the compiler can inline it.

#include "backends/interpret/timed/timed_scheduler.h"

#include <algorithm>
#include <utility>

namespace parlance::interpret {
namespace {

/// Through a handful of statements.
constexpr std::size_t kBytesOfPath = 320;

std::uint8_t flag_of(Flight::Waiter waiter) {
  return waiter == Flight::Waiter::kCall    ? Posting::kBlocks
         : waiter == Flight::Waiter::kShare ? Posting::kInShare
                                            : Posting::kAwaited;
}

bool has_owner(Flight::Waiter waiter) { return waiter > Flight::Waiter::kAwait; }

}  // namespace

TimedScheduler::TimedScheduler(const ir::Program& program, const Setup& setup, Network& network,
                               const Foresight& foresight, const Budget& budget, Pulse pulse)
    : Board(program, setup, budget, std::move(pulse)),
      network_(network),
      flights_(network.flights()),
      foresight_(foresight),
      costs_(network.costs()),
      follows_messages_(setup.finds_critical_path || setup.message_listener != nullptr),
      errands_(tasks_.size()),
      stamps_(setup.listener != nullptr ? tasks_.size() : 0),
      named_inboxes_(setup.tasks, program.operation_names.size(), budget),
      bytes_to_handle_(setup.tasks, program.operation_names.size(), budget) {
  if (setup.finds_critical_path) {
    budget.require(static_cast<double>(3 * kBytesOfPath * tasks_.size()), "the critical path");
    paths_.emplace(setup.tasks);
  }
}

double TimedScheduler::microseconds(Time span) const { return static_cast<double>(span) / kPicosecondsInMicrosecond; }

std::vector<PathShare> TimedScheduler::critical_path() const {
  return paths_ ? paths_->longest() : std::vector<PathShare>();
}

// ---- Who goes next

void TimedScheduler::run(Piece piece) {
  prepare_collectives(piece, network_);
  next_sentence_ = piece.sentence;
  horizon_ = kNever;
  add_piece(std::move(piece));
  for (std::int32_t processor = 0; processor < setup_.tasks; ++processor) {
    if (Task& task = task_of(processor); task.state == Task::kIdle && begin_next_piece(processor, task)) {
      task.state = Task::kReady;
      runnable_.push_back(processor);
    } else if (task.state == Task::kIdle) {
      note_idle(processor, task);
    }
  }
  do {
    drain();
  } while (take_next_event() || test_if_all_wait());
  drop_finished_pieces();
}

inline void TimedScheduler::drain() {
  while (!runnable_.empty() || !runnable_shares_.empty()) {
    if (!runnable_shares_.empty()) [[unlikely]] {
      continue_shares();
    }
    running_.swap(runnable_);
    for (const std::int32_t processor : running_) {
      current_ = processor;
      advance(processor, task_of(processor));
    }
    running_.clear();
  }
}

// At one instant, processors go before the network.
inline bool TimedScheduler::take_next_event() {
  const Time next = network_.next_event();
  if (!ahead_.empty() && ahead_.top().first <= next) [[unlikely]] {
    if (ahead_.top().first >= horizon_) {
      return false;
    }
    task_of(ahead_.top().second).state = Task::kReady;
    runnable_.push_back(ahead_.top().second);
    ahead_.pop();
    return true;
  }
  if (next >= horizon_) {
    return false;
  }
  network_.step(deliveries_);
  for (const Delivery& delivery : deliveries_) {
    count_entry();
    deliver(delivery);
  }
  deliveries_.clear();
  return true;
}

void TimedScheduler::note_idle(std::int32_t processor, const Task& task) {
  if (foresight_.communicates_from(processor, next_sentence_)) {
    horizon_ = std::min(horizon_, task.done);
  }
}

void TimedScheduler::release(std::int32_t processor, Task& task) {
  task.state = Task::kReleased;
  runnable_.push_back(processor);
}

// Calls between these small functions would be a quarter of the cost of a message.
[[gnu::flatten]] void TimedScheduler::advance(std::int32_t processor, Task& task) {
  if (std::exchange(task.state, Task::kReady) == Task::kReleased) {
    if (!finish(processor, task, operation_of(task))) {
      task.state = Task::kBlocked;
      return;
    }
    ++task.at;
  }
  while (begin_next_piece(processor, task)) {
    const Operation* const operations = operations_of(task);
    for (; task.at != task.end; ++task.at) {
      count_entry();
      if (!start(processor, task, operations[task.at->operation])) {
        task.state = task.state == Task::kThrottled ? Task::kThrottled : Task::kBlocked;
        return;
      }
    }
  }
  task.state = Task::kIdle;
  note_idle(processor, task);
}

bool TimedScheduler::take_turn(std::int32_t processor, Task& task) {
  Errands& errands = errands_of(processor);
  errands.has_taken_turn = !errands.has_taken_turn;
  if (errands.has_taken_turn) {
    task.state = Task::kThrottled;
    ahead_.emplace(task.done, processor);
  }
  return !errands.has_taken_turn;
}

// ---- Entries

inline bool TimedScheduler::start(std::int32_t processor, Task& task, const Operation& operation) {
  Errands& errands = errands_of(processor);
  if (errands.is_far_ahead) [[unlikely]] {
    if (!take_turn(processor, task)) {
      return false;
    }
    errands.is_far_ahead = false;
  }
  if (setup_.listener != nullptr) [[unlikely]] {
    stamps_[static_cast<std::size_t>(processor)] = {task.done, task.sends};
  }
  switch (operation.verb) {
    case Verb::kSend:
    case Verb::kReceive: return start_message(processor, task, operation);
    case Verb::kAwait: return can_end_await(processor, task, operation) && finish(processor, task, operation);
    case Verb::kCollective:
      cursors_.resize(tasks_.size());
      cursors_[static_cast<std::size_t>(processor)] = {{member_in(operation.peer_in(*task.at, processor))}};
      return continue_collective(processor, task, operation);
    case Verb::kRepeat: repeat(processor, task, operation); return true;
    default: return act(processor, task, operation);
  }
}

inline bool TimedScheduler::start_message(std::int32_t processor, Task& task, const Operation& operation) {
  const Waiter waiter = !operation.asynchronous      ? Waiter::kCall
                        : operation.name == kUnnamed ? Waiter::kAwait
                                                     : Waiter::kName;
  const NameId name = operation.name & Posting::kLargestOwner;
  const Int size = operation.amount;
  const std::int32_t peer = operation.peer_in(*task.at, processor);
  if (operation.verb == Verb::kSend) {
    if (operation.is_handled) {
      handle(processor, task, operation.site, size);
    }
    count_sent(task, size);
    post_send(peer, {processor, operation.tag, operation.site, Posting::kIsSend, name, size}, waiter);
  } else {
    post_receive(processor, {peer, operation.tag, operation.site, 0, name, size}, waiter);
  }
  if (!operation.asynchronous) {
    return errands_of(processor).unfinished_in_call == 0 && finish(processor, task, operation);
  }
  Pending& pending = pending_of(processor, name);
  pending.note(operation.site);
  if (operation.verb == Verb::kSend) {
    ++pending.sends;
  } else {
    ++pending.receives;
    count_bytes(pending.bytes, size);
    if (operation.is_handled) {
      count_bytes(bytes_to_handle_.of(processor, name), size);
    }
  }
  complete(processor, task, operation);
  return true;
}

bool TimedScheduler::finish(std::int32_t processor, Task& task, const Operation& operation) {
  if (operation.verb == Verb::kMeet) {
    return true;
  }
  operation.verb == Verb::kAwait ? end_await(processor, task, operation) : end_call(processor, task, operation.site);
  if (operation.verb == Verb::kCollective) {
    return continue_collective(processor, task, operation);
  }
  if (operation.verb == Verb::kReceive) {
    count_received(task, operation.amount);
    handle(processor, task, operation.site, operation.is_handled ? operation.amount : 0);
  }
  complete(processor, task, operation);
  return true;
}

bool TimedScheduler::continue_collective(std::int32_t processor, Task& task, const Operation& operation) {
  Errands& errands = errands_of(processor);
  const Expansion& expansion = *operation.get<Expansion>();
  Cursors& cursors = cursors_[static_cast<std::size_t>(processor)];
  while (const std::optional<collectives::Step> step = next_step(expansion, cursors.even, cursors.varying)) {
    count_entry();
    errands.combines = step->arrival != collectives::Arrival::kStore;
    if (step->receive) {
      const std::int32_t sender = expansion.group->processor_of(step->receive.peer);
      post_receive(processor, {sender, operation.tag, operation.site, 0, 0, step->receive.size}, Waiter::kCall);
    }
    if (step->send) {
      post_send(expansion.group->processor_of(step->send.peer),
                {processor, operation.tag, operation.site, Posting::kIsSend, 0, step->send.size}, Waiter::kCall);
    }
    if (errands.unfinished_in_call > 0) {
      return false;
    }
    end_call(processor, task, operation.site);
  }
  complete(processor, task, operation);
  return true;
}

// ---- Messages

inline void TimedScheduler::post_send(std::int32_t receiver, Posting&& posting, Waiter waiter) {
  Task& task = task_of(posting.sender);
  spend(posting.sender, task, posting.site, &PathShare::overhead, costs_.send);
  waiter == Waiter::kCall ? void(++errands_of(posting.sender).unfinished_in_call)
                          : void(++pending_of(posting.sender, posting.owner).unmatched);
  enter_send(receiver, posting, waiter, task.done, posting.sender);
}

void TimedScheduler::enter_send(std::int32_t receiver, Posting& posting, Waiter waiter, Time ready,
                                PathTracker::Clock clock) {
  count_in_totals(posting.size);
  if (flights_.is_full()) [[unlikely]] {
    const std::size_t bytes_for_each = 2 * sizeof(Flight) + (paths_ ? kBytesOfPath : 0);
    budget_.require(static_cast<double>(flights_.capacity() * bytes_for_each), "the messages in flight");
    flights_.grow();
  }
  const Flight flight{.time = ready,
                      .sequence = task_of(posting.sender).sends++,
                      .sender = posting.sender,
                      .sending = waiter,
                      .is_in_collective = posting.tag < 0,
                      .receiver = receiver};
  const FlightId id = flights_.add(flight, posting.size);
  if (follows_messages_) [[unlikely]] {
    follow_send(id, posting.site, clock);
  }
  if (has_owner(waiter)) [[unlikely]] {
    owners_of(id).sender = posting.owner;
  }
  const bool is_eager = posting.size <= costs_.eager_limit;
  posting.flags |= is_eager ? 0 : flag_of(waiter);
  posting.arrival = id;
  const Mailboxes::Match match = mailboxes_.post(receiver, posting);
  if (match.found()) {
    pair(receiver, posting, *match.other);
  } else if (match.queued % kFurthestAhead == 0) {
    errands_of(posting.sender).is_far_ahead = true;
  }
  if (is_eager) {
    launch(id);
  }
}

inline void TimedScheduler::post_receive(std::int32_t receiver, Posting&& posting, Waiter waiter) {
  waiter == Waiter::kCall ? void(++errands_of(receiver).unfinished_in_call)
                          : void(++pending_of(receiver, posting.owner).unmatched);
  enter_receive(receiver, posting, waiter, task_of(receiver).done, receiver);
}

void TimedScheduler::enter_receive(std::int32_t receiver, Posting& posting, Waiter waiter, Time posted,
                                   PathTracker::Clock clock) {
  if (paths_ && posting.size > costs_.eager_limit) [[unlikely]] {
    paths_->on_awaited_receive(receiver, posting.sender, posting.tag, clock);
  }
  posting.flags = flag_of(waiter);
  posting.arrival = posted;
  if (const Mailboxes::Match match = mailboxes_.post(receiver, posting); match.found()) {
    pair(receiver, *match.other, posting);
  }
}

inline void TimedScheduler::pair(std::int32_t receiver, const Posting& send, const Posting& receive) {
  if (send.size != receive.size) [[unlikely]] {
    note_mismatch(receiver, send, receive);
  }
  const auto id = static_cast<FlightId>(send.arrival);
  Flight& flight = flights_[id];
  flight.receiving = receive.flags == Posting::kBlocks ? Waiter::kCall : Waiter::kAwait;
  if (receive.owner != 0) [[unlikely]] {
    flight.receiving = receive.flags == Posting::kInShare ? Waiter::kShare : Waiter::kName;
    owners_of(id).receiver = receive.owner;
  }
  if (flight.is_delivered) {
    hand_over(id, flight);
  } else if (send.flags != Posting::kIsSend) {
    const Time one_way = costs_.handshake ? network_.latency(flight.sender, receiver) : 0;
    const Time request_arrival = after(flight.time, one_way);
    flight.time = after(std::max(request_arrival, receive.arrival), one_way);
    if (paths_) [[unlikely]] {
      paths_->on_rendezvous(id, flight, send.site, send.tag, request_arrival);
    }
    launch(id);
  }
}

inline void TimedScheduler::launch(FlightId id) {
  if (const std::optional<Delivery> delivery = network_.launch(id)) {
    deliver(*delivery);
  }
}

[[gnu::flatten, gnu::noinline]] void TimedScheduler::deliver(const Delivery& delivery) {
  Flight& flight = flights_[delivery.flight];
  if (follows_messages_) [[unlikely]] {
    follow_delivery(delivery);
  }
  flight.time = delivery.arrival;
  flight.is_delivered = true;
  if (has_owner(flight.sending)) [[unlikely]] {
    end_owned_send(delivery, flight);
  } else {
    Task& sender = task_of(flight.sender);
    Time& end = flight.sending == Waiter::kCall ? sender.released : sender.pending.last_arrival;
    end = std::max(end, delivery.end);
    settle(flight.sender, sender, flight.sending);
  }
  if (flight.receiving != Waiter::kNobodyYet) {
    hand_over(delivery.flight, flight);
  }
}

[[gnu::noinline]] void TimedScheduler::follow_send(FlightId id, SiteId site, PathTracker::Clock clock) {
  sites_.resize(flights_.capacity());
  sites_[id] = site;
  if (paths_) {
    paths_->on_send(id, clock);
  }
}

[[gnu::noinline]] void TimedScheduler::follow_delivery(const Delivery& delivery) {
  const FlightId id = delivery.flight;
  const Flight& flight = flights_[id];
  if (paths_) {
    paths_->on_delivery(flight, sites_[id], delivery, network_.quiet_time(id), sender_of(id, flight));
  }
  if (setup_.message_listener != nullptr) {
    setup_.message_listener->on_message({flight.sender, flight.receiver, flights_.size_of(id), sites_[id], flight.time,
                                         delivery.end, delivery.arrival, flight.sequence, flight.is_in_collective});
  }
}

inline void TimedScheduler::hand_over(FlightId id, Flight& flight) {
  Task& receiver = task_of(flight.receiver);
  Errands& errands = errands_of(flight.receiver);
  if (flight.receiving == Waiter::kCall) {
    errands.received = id;
  } else if (has_owner(flight.receiving)) [[unlikely]] {
    hand_over_to_owner(id, flight);
    return;
  } else {
    flight.links[0] = std::exchange(errands.inbox.first, id);
    receiver.pending.note_sender(flight.sender);
  }
  settle(flight.receiver, receiver, flight.receiving);
}

inline void TimedScheduler::settle(std::int32_t processor, Task& task, Waiter waiter) {
  if (waiter != Waiter::kCall) {
    settle_awaited(processor, kUnnamed);
  } else if (--errands_of(processor).unfinished_in_call == 0 && task.state == Task::kBlocked) {
    release(processor, task);
  }
}

void TimedScheduler::settle_awaited(std::int32_t processor, NameId name) {
  if (settles_await(processor, name)) {
    release(processor, task_of(processor));
  }
}

inline void TimedScheduler::take(std::int32_t processor, Task& task, FlightId id, SiteId site) {
  task.done = std::max(task.done, flights_[id].time);
  if (paths_) [[unlikely]] {
    paths_->wait_for_arrival(processor, id);
  }
  spend(processor, task, site, &PathShare::overhead, costs_.receive);
  flights_.remove(id);
}

inline void TimedScheduler::wait_for_ends(std::int32_t processor, Task& task, Waiter waiter) {
  task.done = std::max(task.done, waiter == Waiter::kCall ? task.released : task.pending.last_arrival);
  if (paths_) [[unlikely]] {
    paths_->wait_for_ends({processor, waiter});
  }
}

inline void TimedScheduler::end_call(std::int32_t processor, Task& task, SiteId site) {
  Errands& errands = errands_of(processor);
  const FlightId id = std::exchange(errands.received, kNoFlight);
  const Int bytes_combined = std::exchange(errands.combines, false) ? flights_.size_of(id) : 0;
  if (id != kNoFlight) {
    take(processor, task, id, site);
  }
  wait_for_ends(processor, task, Waiter::kCall);
  spend(processor, task, site, &PathShare::working, times(bytes_combined, costs_.combine_per_byte));
}

void TimedScheduler::empty_into_arrivals(Inbox& inbox) {
  for (FlightId id = std::exchange(inbox.first, kNoFlight); id != kNoFlight; id = flights_[id].links[0]) {
    arrivals_.emplace_back(flights_[id].time, id);
  }
}

void TimedScheduler::take_arrivals(std::int32_t processor, Task& task, SiteId site) {
  std::ranges::reverse(arrivals_);
  std::ranges::sort(arrivals_, {}, &std::pair<Time, FlightId>::first);
  for (const auto& arrival : arrivals_) {
    take(processor, task, arrival.second, site);
  }
  arrivals_.clear();
}

inline void TimedScheduler::end_await(std::int32_t processor, Task& task, const Operation& operation) {
  if (!has_plain_awaits_) [[unlikely]] {
    end_awaiting_names(processor, task, operation);
    return;
  }
  empty_into_arrivals(errands_of(processor).inbox);
  take_arrivals(processor, task, operation.site);
  wait_for_ends(processor, task, Waiter::kAwait);
  handle(processor, task, operation.site, take_bytes_to_handle(processor, kUnnamed));
  count_awaited(task, task.pending);
}

}  // namespace parlance::interpret
