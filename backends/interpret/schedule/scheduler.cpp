#include "backends/interpret/schedule/scheduler.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/plan/touch_walk.h"
#include "runtime/values/error.h"

namespace parlance::interpret {
namespace {

constexpr std::size_t kEntriesBetweenPulses = 1 << 15;

/// Up to here the lowest processor runs, then the one that it waits for, as in coNCePTuaL, whose order of output people
/// know. Beyond, processors take turns in ascending order: none gets far ahead, and memory is walked in sequence.
constexpr std::size_t kMostTasksInFamiliarOrder = 256;

void count_bytes(Int& counter, Int bytes) {
  if (__builtin_add_overflow(counter, bytes, &counter)) [[unlikely]] {
    throw Error("integer overflow: a task's count of bytes does not fit in 64 bits");
  }
}

void note_pending(Task& task, Int& count, SiteId site) {
  task.first_pending = task.pending_sends + task.pending_receives == 0 ? site : task.first_pending;
  ++count;
}

}  // namespace

Scheduler::Scheduler(const ir::Program& program, const Setup& setup, TimingModel& model, const Budget& budget,
                     std::function<void(std::size_t)> pulse)
    : setup_(setup),
      model_(model),
      budget_(budget),
      pulse_(std::move(pulse)),
      tasks_(static_cast<std::size_t>(setup.tasks)),
      mailboxes_(setup.tasks, budget),
      ready_(tasks_.size()),
      is_listed_as_throttled_(tasks_.size()),
      furthest_ahead_(std::bit_floor(static_cast<std::uint32_t>(std::clamp<Int>((1 << 16) / setup.tasks, 2, 256)))),
      performer_(program, setup),
      until_pulse_(kEntriesBetweenPulses) {}

void Scheduler::run(Piece piece) {
  for (Operation& operation : piece.operations) {
    operation.pace = model_.pace_of(operation.event, operation.asynchronous, operation.amount);
  }
  pieces_.push_back(std::move(piece));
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

void Scheduler::drain() {
  std::size_t next = 0;
  while (!ready_.empty()) {
    const std::size_t processor = ready_.first_from(next);
    ready_.erase(processor);
    current_ = static_cast<std::int32_t>(processor);
    Task& task = tasks_[processor];
    advance(current_, task);
    next = processor + 1;
    if (tasks_.size() <= kMostTasksInFamiliarOrder) {
      const bool waits_for_peer = task.state == Task::kBlocked && operation_of(task).verb != Verb::kAwait &&
                                  operation_of(task).verb != Verb::kMeet;
      next = waits_for_peer && ready_.contains(static_cast<std::size_t>(task.at->peer))
                 ? static_cast<std::size_t>(task.at->peer)
                 : 0;
    }
  }
}

// Nobody else can run, so holding a sender back any longer would be a false deadlock.
bool Scheduler::resume_throttled() {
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

bool Scheduler::begin_next_piece(std::int32_t processor, Task& task) {
  while (task.at == task.end && task.piece < first_piece_ + pieces_.size()) {
    Piece& piece = pieces_[task.piece++ - first_piece_];
    task.at = piece.entries.data() + piece.starts[static_cast<std::size_t>(processor)];
    task.end = piece.entries.data() + piece.starts[static_cast<std::size_t>(processor) + 1];
  }
  return task.at != task.end;
}

void Scheduler::drop_finished_pieces() {
  auto needed = static_cast<std::uint32_t>(first_piece_ + pieces_.size());
  for (const Task& task : tasks_) {
    needed = task.state == Task::kIdle ? needed : std::min(needed, task.piece - 1);
  }
  for (; first_piece_ < needed; ++first_piece_) {
    pieces_.pop_front();
  }
  if (!pieces_.empty()) {
    budget_.require(static_cast<double>(pieces_.size() * pieces_.back().bytes()), "the plans of waiting tasks");
  }
}

void Scheduler::advance(std::int32_t processor, Task& task) {
  if (task.state == Task::kReleased) {
    finish_waiting(processor, task, operation_of(task), task.released);
    ++task.at;
  }
  task.state = Task::kReady;
  while (begin_next_piece(processor, task)) {
    const Operation* const operations = operations_of(task);
    for (; task.at != task.end; ++task.at) {
      if (--until_pulse_ == 0) [[unlikely]] {
        until_pulse_ = kEntriesBetweenPulses;
        pulse_(kEntriesBetweenPulses);
      }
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

inline bool Scheduler::start(std::int32_t processor, Task& task, const Operation& operation) {
  switch (operation.verb) {
    case Verb::kSend: return send(processor, task, operation);
    case Verb::kReceive:
    case Verb::kListen: return receive(processor, task, operation);
    case Verb::kMeet: return meet(processor, task, operation);
    case Verb::kAwait:
      if (task.unmatched > 0) {
        return false;
      }
      finish_waiting(processor, task, operation, task.last_arrival);
      break;
    case Verb::kRepeat: {
      const Int left = count_in(task.at[1]) - 1;
      task.at[1] = counter_of(left > 0 ? left : operation.amount);
      // The caller moves on by one.
      task.at += left > 0 ? -task.at->peer - 1 : 1;
      break;
    }
    case Verb::kMulticast: multicast(processor, task, operation); break;
    case Verb::kEndTable: performer_.aggregate(processor, operation.site, true); break;
    case Verb::kEnterWarmups:
      for (; task.warmups < static_cast<std::uint16_t>(operation.amount); ++task.warmups) {
        save(task, task.before_warmup);
      }
      break;
    case Verb::kLeaveWarmup:
      --task.warmups;
      resume(task, task.before_warmup);
      break;
    default: act_locally(processor, task, operation);
  }
  return true;
}

/// Returns whether its receive had been posted.
inline bool Scheduler::deliver(std::int32_t receiver, const Posting& send, Task& sender) {
  const Mailboxes::Match match = mailboxes_.post(receiver, send);
  if (!match.found) {
    if ((match.queued & (furthest_ahead_ - 1)) == 0 && (send.flags & Posting::kBlocks) == 0) {
      sender.state = Task::kThrottled;
    }
    return false;
  }
  if (match.other.size != send.size) [[unlikely]] {
    note_mismatch(receiver, send, match.other);
  }
  if ((match.other.flags & Posting::kBlocks) != 0) {
    release(receiver, send.arrival);
  } else {
    note_arrival(tasks_[static_cast<std::size_t>(receiver)], send);
    settle_awaited(receiver);
  }
  return true;
}

inline bool Scheduler::send(std::int32_t processor, Task& task, const Operation& operation) {
  const std::int32_t receiver = task.at->peer;
  const int waiting = !operation.pace.waits_for_receive ? 0
                      : operation.asynchronous          ? Posting::kAwaited
                                                        : Posting::kBlocks;
  ++messages_;
  bytes_ += operation.amount;
  ++task.counts.messages_sent;
  count_bytes(task.counts.bytes_sent, operation.amount);
  const bool matched =
      deliver(receiver,
              {processor, operation.tag, operation.site, static_cast<std::uint8_t>(Posting::kIsSend | waiting),
               operation.amount, model_.arrival(processor, receiver, operation.amount, task.next_post())},
              task);
  if (operation.asynchronous) {
    note_pending(task, task.pending_sends, operation.site);
    task.unmatched += !matched && waiting != 0 ? 1 : 0;
  } else if (!matched && waiting != 0) {
    return false;
  }
  complete(processor, task, operation, 0);
  return true;
}

inline bool Scheduler::receive(std::int32_t processor, Task& task, const Operation& operation) {
  const Posting posting{task.at->peer, operation.tag, operation.site,
                        operation.asynchronous ? Posting::kAwaited : Posting::kBlocks, operation.amount};
  const Mailboxes::Match match = mailboxes_.post(processor, posting);
  if (match.found) {
    const auto sender = static_cast<std::size_t>(posting.sender);
    if (match.other.size != posting.size) [[unlikely]] {
      note_mismatch(processor, match.other, posting);
    }
    if ((match.other.flags & Posting::kBlocks) != 0) {
      release(posting.sender, task.next_post());
    } else if ((match.other.flags & Posting::kAwaited) != 0) {
      settle_awaited(posting.sender);
    }
    if (match.emptied && !throttled_.empty() && tasks_[sender].state == Task::kThrottled) {
      tasks_[sender].state = Task::kReady;
      ready_.insert(sender);
    }
  }
  if (!operation.asynchronous) {
    if (match.found) {
      finish_waiting(processor, task, operation, match.other.arrival);
    }
    return match.found;
  }
  note_pending(task, task.pending_receives, operation.site);
  count_bytes(task.pending_bytes, operation.amount);
  if (match.found) {
    note_arrival(task, match.other);
  } else {
    ++task.unmatched;
  }
  complete(processor, task, operation, 0);
  return true;
}

inline void Scheduler::note_arrival(Task& receiver, const Posting& send) {
  receiver.last_arrival = std::max(receiver.last_arrival, send.arrival);
  const bool is_only_sender = receiver.matched_sender == Task::kNobody || receiver.matched_sender == send.sender;
  receiver.matched_sender = is_only_sender ? send.sender : Task::kSeveral;
}

inline void Scheduler::settle_awaited(std::int32_t processor) {
  Task& task = tasks_[static_cast<std::size_t>(processor)];
  if (--task.unmatched == 0 && task.state == Task::kBlocked && operation_of(task).verb == Verb::kAwait) {
    release(processor, task.last_arrival);
  }
}

inline void Scheduler::release(std::int32_t processor, Time time) {
  Task& task = tasks_[static_cast<std::size_t>(processor)];
  task.state = Task::kReleased;
  task.released = time;
  ready_.insert(static_cast<std::size_t>(processor));
}

inline void Scheduler::finish_waiting(std::int32_t processor, Task& task, const Operation& operation, Time released) {
  if (operation.verb == Verb::kReceive) {
    ++task.counts.messages_received;
    count_bytes(task.counts.bytes_received, operation.amount);
  } else if (operation.verb == Verb::kAwait) {
    task.counts.messages_received += task.pending_receives;
    count_bytes(task.counts.bytes_received, task.pending_bytes);
    task.pending_sends = task.pending_receives = task.pending_bytes = task.last_arrival = 0;
    task.matched_sender = Task::kNobody;
  }
  complete(processor, task, operation, released);
}

void Scheduler::note_mismatch(std::int32_t receiver, const Posting& send, const Posting& receive) {
  ++mismatches_.try_emplace({send.site, receive.site}, SizeMismatch{send.sender, receiver, send.size, receive.size})
        .first->second.count;
}

bool Scheduler::meet(std::int32_t processor, Task& task, const Operation& operation) {
  Meeting& meeting = *operation.meeting;
  meeting.last_arrival = std::max(meeting.last_arrival, task.next_post());
  if ((task.at->peer & kContributes) != 0) {
    meeting.last_contribution = std::max(meeting.last_contribution, task.next_post());
  }
  if (++meeting.arrived < meeting.members.size()) {
    return false;
  }
  Time delivered = model_.collective_arrival(meeting.members.lowest(), meeting.members.intervals().back().end - 1,
                                             meeting.last_contribution);
  delivered = meeting.holds_everybody ? std::max(delivered, meeting.last_arrival) : delivered;
  meeting.arrived = meeting.last_arrival = meeting.last_contribution = 0;
  const auto time_for = [&](const Task& member) { return (member.at->peer & kReceives) != 0 ? delivered : 0; };
  for (const Int member : meeting.members) {
    if (member != processor) {
      release(static_cast<std::int32_t>(member), time_for(tasks_[static_cast<std::size_t>(member)]));
    }
  }
  complete(processor, task, operation, time_for(task));
  return true;
}

void Scheduler::multicast(std::int32_t processor, Task& task, const Operation& operation) {
  const plan::TaskSet& members = operation.meeting->members;
  const Time arrival =
      model_.collective_arrival(members.lowest(), members.intervals().back().end - 1, task.next_post());
  for (const Int member : members) {
    if (member != processor) {
      deliver(static_cast<std::int32_t>(member),
              {processor, operation.tag, operation.site, Posting::kIsSend, operation.amount, arrival}, task);
    }
  }
  complete(processor, task, operation, 0);
}

void Scheduler::act_locally(std::int32_t processor, Task& task, const Operation& operation) {
  if (operation.verb == Verb::kPerform) {
    performer_.perform(*operation.action, processor, task.at->peer, task.counts,
                       model_.microseconds(task.next_post() - task.counts.origin));
  } else if (operation.event == EventKind::kAggregate) {
    performer_.aggregate(processor, operation.site, false);
  } else if (operation.touch) {
    std::vector<Int>& cursors = touch_cursors_.try_emplace(operation.site, tasks_.size()).first->second;
    Int& cursor = cursors[static_cast<std::size_t>(processor)];
    cursor = plan::cursor_after(*operation.touch, cursor);
  } else if (operation.event == EventKind::kReset) {
    task.counts = {.origin = task.next_post()};
  } else if (operation.event == EventKind::kStore) {
    save(task, task.stored);
  } else if (operation.event == EventKind::kRestore) {
    if (task.stored == 0) {
      plan::refuse_restore();
    }
    resume(task, task.stored);
  }
  complete(processor, task, operation, 0);
}

void Scheduler::save(Task& task, std::uint32_t& stack) {
  if (free_saved_ == 0) {
    budget_.require(2 * static_cast<double>(saved_.size() * sizeof(Saved)), "the stored counters");
    free_saved_ = static_cast<std::uint32_t>(saved_.size());
    saved_.emplace_back();
  }
  Saved& saved = saved_[free_saved_];
  saved.counts = task.counts;
  saved.counts.origin = task.next_post() - task.counts.origin;
  free_saved_ = std::exchange(saved.below, std::exchange(stack, free_saved_));
}

void Scheduler::resume(Task& task, std::uint32_t& stack) {
  Saved& saved = saved_[stack];
  task.counts = saved.counts;
  task.counts.origin = task.next_post() - saved.counts.origin;
  stack = std::exchange(saved.below, std::exchange(free_saved_, stack));
}

SiteId Scheduler::site() const {
  const Task& task = tasks_[static_cast<std::size_t>(current_)];
  return task.at != task.end ? operation_of(task).site : 0;
}

}  // namespace parlance::interpret
