#include "backends/interpret/schedule/tick_scheduler.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace parlance::interpret {
namespace {

/// Up to here the lowest processor runs, then the one that it waits for, as in coNCePTuaL, whose order of output people
/// know. Beyond, processors take turns in ascending order: none gets far ahead, and memory is walked in sequence.
constexpr std::size_t kMostTasksInFamiliarOrder = 256;

void note_arrival(Pending& pending, const Posting& send) {
  pending.last_arrival = std::max(pending.last_arrival, send.arrival);
  pending.note_sender(send.sender);
}

bool has_one_peer(const Operation& operation) {
  return operation.verb == Verb::kSend || operation.verb == Verb::kReceive || operation.verb == Verb::kListen;
}

}  // namespace

TickScheduler::TickScheduler(const ir::Program& program, const Setup& setup, TimingModel& model, const Budget& budget,
                             Pulse pulse)
    : Board(program, setup, budget, std::move(pulse)),
      model_(model),
      ready_(tasks_.size()),
      is_listed_as_throttled_(tasks_.size()),
      furthest_ahead_(std::bit_floor(static_cast<std::uint32_t>(std::clamp<Int>((1 << 16) / setup.tasks, 2, 256)))) {}

void TickScheduler::run(Piece piece) {
  for (Operation& operation : piece.operations) {
    operation.pace = model_.pace_of(operation.event, operation.asynchronous, operation.amount);
  }
  add_piece(std::move(piece));
  for (std::size_t processor = 0; processor < tasks_.size(); ++processor) {
    Task& task = tasks_[processor];
    if (task.state == Task::kIdle && begin_next_piece(static_cast<std::int32_t>(processor), task)) {
      task.state = Task::kReady;
      ready_.insert(processor);
    }
  }
  do {
    drain();
  } while (resume_throttled());
  drop_finished_pieces();
}

void TickScheduler::drain() {
  std::size_t next = 0;
  while (!ready_.empty()) {
    const std::size_t processor = ready_.first_from(next);
    ready_.erase(processor);
    current_ = static_cast<std::int32_t>(processor);
    Task& task = tasks_[processor];
    advance(current_, task);
    next = processor + 1;
    if (tasks_.size() <= kMostTasksInFamiliarOrder) {
      const bool waits_for_peer = task.state == Task::kBlocked && has_one_peer(operation_of(task));
      const std::size_t peer = waits_for_peer ? static_cast<std::size_t>(peer_of(current_)) : 0;
      next = ready_.contains(peer) ? peer : 0;
    }
  }
}

// Nobody else can run, so holding a sender back any longer would be a false deadlock.
bool TickScheduler::resume_throttled() {
  while (!throttled_.empty()) {
    const auto processor = static_cast<std::size_t>(throttled_.front());
    throttled_.pop_front();
    is_listed_as_throttled_[processor] = false;
    if (tasks_[processor].state == Task::kThrottled) {
      tasks_[processor].state = Task::kReady;
      ready_.insert(processor);
      return true;
    }
  }
  return false;
}

[[gnu::flatten]] void TickScheduler::advance(std::int32_t processor, Task& task) {
  if (task.state == Task::kReleased) {
    finish_waiting(processor, task, operation_of(task), task.released);
    ++task.at;
  }
  task.state = Task::kReady;
  while (begin_next_piece(processor, task)) {
    const Operation* const operations = operations_of(task);
    for (; task.at != task.end; ++task.at) {
      count_entry();
      if (task.state == Task::kThrottled) [[unlikely]] {
        if (!is_listed_as_throttled_[static_cast<std::size_t>(processor)]) {
          is_listed_as_throttled_[static_cast<std::size_t>(processor)] = true;
          throttled_.push_back(processor);
        }
        return;
      }
      if (!start(processor, task, operations[task.at->operation])) {
        task.state = Task::kBlocked;
        return;
      }
    }
  }
  task.state = Task::kIdle;
}

inline bool TickScheduler::start(std::int32_t processor, Task& task, const Operation& operation) {
  switch (operation.verb) {
    case Verb::kSend: return send(processor, task, operation);
    case Verb::kReceive:
    case Verb::kListen: return receive(processor, task, operation);
    case Verb::kMeet: return meet(processor, task, operation);
    case Verb::kAwait:
      if (!can_end_await(processor, task, operation)) {
        return false;
      }
      finish_waiting(processor, task, operation, task.pending.last_arrival);
      break;
    case Verb::kRepeat: repeat(processor, task, operation); break;
    case Verb::kMulticast: multicast(processor, task, operation); break;
    case Verb::kStart: start_collective(processor, task, operation); break;
    case Verb::kShareTable:
    case Verb::kTest: return confer(processor, operation);
    case Verb::kDeclare:
    case Verb::kEndTable:
    case Verb::kLoopEdge:
    case Verb::kEnterWarmups:
    case Verb::kLeaveWarmup: pass_boundary(processor, task, operation); break;
    default: act_locally(processor, task, operation); complete(processor, task, operation, 0);
  }
  return true;
}

/// Returns whether its receive had been posted.
inline bool TickScheduler::deliver(std::int32_t receiver, const Posting& send, Task& sender) {
  const Mailboxes::Match match = mailboxes_.post(receiver, send);
  if (!match.found()) {
    if ((match.queued & (furthest_ahead_ - 1)) == 0 && (send.flags & Posting::kBlocks) == 0) {
      sender.state = Task::kThrottled;
    }
    return false;
  }
  if (match.other->size != send.size) [[unlikely]] {
    note_mismatch(receiver, send, *match.other);
  }
  if ((match.other->flags & Posting::kBlocks) != 0) {
    release(receiver, send.arrival);
  } else {
    note_arrival(pending_of(receiver, match.other->owner), send);
    settle_awaited(receiver, match.other->owner);
  }
  return true;
}

inline bool TickScheduler::send(std::int32_t processor, Task& task, const Operation& operation) {
  const std::int32_t receiver = operation.peer_in(*task.at, processor);
  const int waiting = !operation.pace.waits_for_receive ? 0
                      : operation.asynchronous          ? Posting::kAwaited
                                                        : Posting::kBlocks;
  count_in_totals(operation.amount);
  count_sent(task, operation.amount);
  const Time posted = task.next_post();
  const Time arrival = model_.arrival(processor, receiver, operation.amount, posted);
  if (setup_.message_listener != nullptr) [[unlikely]] {
    setup_.message_listener->on_message(
        {processor, receiver, operation.amount, operation.site, posted, posted, arrival, task.sends++});
  }
  const bool matched =
      deliver(receiver,
              {processor, operation.tag, operation.site, static_cast<std::uint8_t>(Posting::kIsSend | waiting),
               operation.name & Posting::kLargestOwner, operation.amount, arrival},
              task);
  if (operation.asynchronous) {
    Pending& pending = pending_of(processor, operation.name);
    pending.note(operation.site);
    ++pending.sends;
    pending.unmatched += !matched && waiting != 0 ? 1 : 0;
  } else if (!matched && waiting != 0) {
    return false;
  }
  complete(processor, task, operation, 0);
  return true;
}

inline bool TickScheduler::receive(std::int32_t processor, Task& task, const Operation& operation) {
  const Posting posting{operation.peer_in(*task.at, processor),
                        operation.tag,
                        operation.site,
                        operation.asynchronous ? Posting::kAwaited : Posting::kBlocks,
                        operation.name & Posting::kLargestOwner,
                        operation.amount};
  const Mailboxes::Match match = mailboxes_.post(processor, posting);
  if (match.found()) {
    const auto sender = static_cast<std::size_t>(posting.sender);
    if (match.other->size != posting.size) [[unlikely]] {
      note_mismatch(processor, *match.other, posting);
    }
    if ((match.other->flags & Posting::kBlocks) != 0) {
      release(posting.sender, task.next_post());
    } else if ((match.other->flags & Posting::kAwaited) != 0) {
      settle_awaited(posting.sender, match.other->owner);
    }
    if (match.emptied && !throttled_.empty() && tasks_[sender].state == Task::kThrottled) {
      tasks_[sender].state = Task::kReady;
      ready_.insert(sender);
    }
  }
  if (!operation.asynchronous) {
    if (match.found()) {
      finish_waiting(processor, task, operation, match.other->arrival);
    }
    return match.found();
  }
  Pending& pending = pending_of(processor, operation.name);
  pending.note(operation.site);
  ++pending.receives;
  count_bytes(pending.bytes, operation.amount);
  if (match.found()) {
    note_arrival(pending, *match.other);
  } else {
    ++pending.unmatched;
  }
  complete(processor, task, operation, 0);
  return true;
}

inline void TickScheduler::finish_waiting(std::int32_t processor, Task& task, const Operation& operation,
                                          Time released) {
  bool is_idle = operation.verb == Verb::kMeet && (operation.peer_in(*task.at, processor) & kReceives) == 0;
  if (operation.verb == Verb::kReceive) {
    count_received(task, operation.amount);
  } else if (operation.verb == Verb::kAwait) {
    if (!has_plain_awaits_) [[unlikely]] {
      finish_awaiting_names(processor, task, operation);
      return;
    }
    is_idle = task.pending.empty();
    count_awaited(task, task.pending);
  }
  complete(processor, task, operation, released, is_idle);
}

[[gnu::noinline]] bool TickScheduler::meet(std::int32_t processor, Task& task, const Operation& operation) {
  Meeting& meeting = *operation.get<Meeting>();
  if (meeting.attendance.add(peer_of(processor), task.next_post()) < meeting.members.size()) {
    return false;
  }
  const Time delivered = delivery_of(meeting, std::exchange(meeting.attendance, {}));
  const auto time_for = [&](std::int32_t member) { return (peer_of(member) & kReceives) != 0 ? delivered : 0; };
  for (const Int member : meeting.members) {
    if (member != processor) {
      release(static_cast<std::int32_t>(member), time_for(static_cast<std::int32_t>(member)));
    }
  }
  finish_waiting(processor, task, operation, time_for(processor));
  return true;
}

[[gnu::noinline]] void TickScheduler::multicast(std::int32_t processor, Task& task, const Operation& operation) {
  const plan::TaskSet& members = operation.get<Meeting>()->members;
  const Time arrival =
      model_.collective_arrival(members.lowest(), members.intervals().back().end - 1, task.next_post());
  for (const Int member : members) {
    if (member != processor) {
      deliver(static_cast<std::int32_t>(member),
              {processor, operation.tag, operation.site, Posting::kIsSend, kUnnamed, operation.amount, arrival}, task);
    }
  }
  complete(processor, task, operation, 0);
}

}  // namespace parlance::interpret
