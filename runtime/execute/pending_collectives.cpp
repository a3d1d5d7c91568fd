#include "runtime/execute/pending_collectives.h"

#include <algorithm>
#include <utility>

namespace parlance::execute {
namespace {

template <typename Byte>
void relocate(Byte*& address, const std::byte* from, Int bytes, std::byte* to) {
  const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(from);
  if (offset < static_cast<std::uintptr_t>(bytes)) {
    address = to + offset;
  }
}

}  // namespace

PendingCollectives::PendingCollectives(const Setup& setup) : lanes_(static_cast<std::size_t>(setup.lanes)) {
  for (const std::optional<Int>& number : setup.group_numbers) {
    Group& group = groups_.emplace_back();
    for (Int index = 0; number && index < setup.streams_of_group; ++index) {
      group.streams.push_back({static_cast<std::int32_t>(*number * setup.streams_of_group + index)});
    }
  }
  for (std::size_t magnitude = 0; magnitude < pools_.size(); ++magnitude) {
    Pool& pool = pools_[magnitude];
    pool.bytes = setup.scratch[magnitude].bytes;
    do {
      pool.idle.push_back(pool.blocks.emplace_back(pool.bytes).data());
    } while (pool.bytes > 0 && std::ssize(pool.blocks) < setup.scratch[magnitude].count);
  }
  running_.reserve(lanes_.size());
  for (Lane& lane : lanes_) {
    idle_.push_back(&lane);
  }
}

void PendingCollectives::post(Routine& routine, std::size_t slot) {
  Group& group = groups_[routine.group];
  Stream& stream = group.streams[group.turn];
  group.turn = group.turn + 1 < group.streams.size() ? group.turn + 1 : 0;
  routine.slot = slot;
  routine.successor = nullptr;
  if (Routine* const earlier = std::exchange(stream.last, &routine)) {
    earlier->successor = &routine;
    return;
  }
  Lane& lane = *running_.emplace_back(idle_.back());
  idle_.pop_back();
  lane.stream = &stream;
  begin(lane, routine);
}

void PendingCollectives::begin(Lane& lane, Routine& routine) {
  lane.routine = &routine;
  lane.steps_left = routine.steps;
  if (routine.unlinked) {
    lane.walk = *routine.unlinked;
  }
  if (Pool& pool = pools_[routine.magnitude]; pool.bytes > 0) {
    // Only if a folded loop has more pending at once than the iterations that were planned.
    if (pool.idle.empty()) [[unlikely]] {
      pool.idle.push_back(pool.blocks.emplace_back(pool.bytes).data());
    }
    lane.scratch = pool.idle.back();
    pool.idle.pop_back();
  }
}

void PendingCollectives::end(Lane& lane) {
  const Routine& routine = *std::exchange(lane.routine, nullptr);
  if (lane.scratch != nullptr) {
    pools_[routine.magnitude].idle.push_back(std::exchange(lane.scratch, nullptr));
  }
  if (routine.successor != nullptr) {
    begin(lane, *routine.successor);
  } else {
    lane.stream->last = nullptr;
    idle_.push_back(&lane);
  }
  carrier_->finish(routine.slot);
}

bool PendingCollectives::fetch_step(Lane& lane) {
  ReadyStep& step = lane.step;
  if (lane.steps_left.empty() && lane.walk && !lane.walk->next(step)) {
    lane.walk.reset();
    lane.steps_left = lane.routine->closing;
  }
  if (!lane.steps_left.empty()) {
    step = lane.steps_left.front();
    lane.steps_left = lane.steps_left.subspan(1);
  } else if (!lane.walk) {
    return false;
  }
  if (lane.scratch != nullptr) {
    const std::uint8_t magnitude = lane.routine->magnitude;
    const auto move = [&](auto*&... addresses) {
      (relocate(addresses, nominal_scratch(magnitude), pools_[magnitude].bytes, lane.scratch), ...);
    };
    move(step.send.data, step.receive.data, step.result, step.left, step.right);
  }
  return true;
}

bool PendingCollectives::advance(Lane& lane) {
  const auto number = static_cast<std::size_t>(&lane - lanes_.data());
  bool has_moved = false;
  for (; lane.routine != nullptr && (!lane.is_waiting || carrier_->is_done(number)); has_moved = true) {
    if (std::exchange(lane.is_waiting, false)) {
      Routine::do_work(lane.step);
    }
    if (!fetch_step(lane)) {
      end(lane);
      continue;
    }
    const ReadyMessage* const send = Routine::if_any(lane.step.send);
    const ReadyMessage* const receive = Routine::if_any(lane.step.receive);
    lane.is_waiting = send != nullptr || receive != nullptr;
    lane.is_waiting ? carrier_->start(number, send, receive, lane.stream->number) : Routine::do_work(lane.step);
  }
  return has_moved;
}

// Starting one lane's step may complete that of a lane before it.
bool PendingCollectives::advance() {
  bool has_moved = false;
  for (bool goes_on = true; std::exchange(goes_on, false);) {
    for (Lane* lane : running_) {
      goes_on = advance(*lane) || goes_on;
    }
    has_moved = has_moved || goes_on;
  }
  if (has_moved) {
    std::erase_if(running_, [](const Lane* lane) { return lane->routine == nullptr; });
  }
  return has_moved;
}

}  // namespace parlance::execute
