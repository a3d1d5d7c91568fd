#include "runtime/plan/buffer_choice.h"

#include <algorithm>
#include <string>

#include "runtime/values/arithmetic.h"
#include "runtime/values/error.h"

namespace parlance::plan {

BufferChoice::BufferChoice(Needs& needs) : needs_(needs) {
  for (Needs::Buffer& buffer : needs_.buffers) {
    buffer.held_until = 0;
  }
}

Location BufferChoice::for_blocking(const Place& place, Int size) {
  return place.unique ? needs_.in_unique_memory(next_unique_, place, size)
                      : needs_.in_buffer(std::max<Int>(place.buffer, 0), place, size);
}

Location BufferChoice::for_asynchronous(const Place& place, Int size, bool sends) {
  ++(sends ? pending_sends_ : pending_receives_);
  needs_.most_pending = std::max(needs_.most_pending, pending());
  if (place.unique) {
    return needs_.in_unique_memory(next_unique_, place, size);
  }
  const Location location = needs_.in_buffer(place.buffer >= 0 ? place.buffer : pending(), place, size);
  needs_.buffers[static_cast<std::size_t>(location.region)].held_until = releases_ + 1;
  return location;
}

Location BufferChoice::beside(const Place& first, const Place& second, bool has_own_place, Int size) {
  if (second.unique || (has_own_place && second.buffer >= 0)) {
    return for_blocking(second, size);
  }
  Int number = first.buffer >= 0 && !has_own_place ? values::add(first.buffer, 1) : lowest_idle(1);
  if (number == first.buffer) {
    number = lowest_idle(number + 1);
  }
  return needs_.in_buffer(number, second, size);
}

void BufferChoice::check_room_for(Int count) const {
  if (count > kMostPending - pending()) {
    throw Error("more than " + std::to_string(kMostPending) +
                " asynchronous operations would be pending at once; await completion sooner");
  }
}

void BufferChoice::release_pending() {
  pending_sends_ = 0;
  pending_receives_ = 0;
  idle_from_ = 1;
  ++releases_;
}

bool BufferChoice::is_held(Int number) const {
  const Needs::Buffer* buffer = needs_.find_buffer(number);
  return buffer != nullptr && buffer->held_until > releases_;
}

Int BufferChoice::lowest_idle(Int least) {
  if (least == 0 && !is_held(0)) {
    return 0;
  }
  while (is_held(idle_from_)) {
    ++idle_from_;
  }
  Int number = std::max(least, idle_from_);
  while (is_held(number)) {
    ++number;
  }
  return number;
}

}  // namespace parlance::plan
