#include "runtime/plan/buffer_choice.h"

#include <algorithm>

#include "runtime/plan/hashing.h"
#include "runtime/values/arithmetic.h"

namespace parlance::plan {

BufferChoice::BufferChoice(Needs& needs) : needs_(needs) {
  for (Needs::Buffer& buffer : needs_.buffers) {
    buffer.holders = 0;
  }
}

Location BufferChoice::first(const Place& place, Int size, Timing timing, Int pending) {
  if (place.unique) {
    return needs_.in_unique_memory(next_unique_, place, size);
  }
  if (place.buffer >= 0) {
    return use(place.buffer, place, size, timing);
  }
  if (prefers_idle_) {
    return use(lowest_usable(timing.asynchronous ? 1 : 0, timing), place, size, timing);
  }
  return use(timing.asynchronous ? pending : 0, place, size, timing);
}

Location BufferChoice::second(const Place& first, const Place& second, bool has_own_place, Int size, Timing timing) {
  if (second.unique || (has_own_place && second.buffer >= 0)) {
    return this->first(second, size, timing);
  }
  if (first.buffer >= 0 && !has_own_place) {
    return use(values::add(first.buffer, 1), second, size, timing);
  }
  // A blocking operation does not hold its first buffer, so that one looks idle.
  const Int taken = first.buffer < 0 && prefers_idle_ && !timing.asynchronous ? lowest_idle(0) : first.buffer;
  const Int number = lowest_usable(1, timing);
  return use(number == taken ? lowest_usable(number + 1, timing) : number, second, size, timing);
}

Location BufferChoice::for_identity(Element element, Operator op, Int size) {
  return needs_.in_buffer(-1 - (static_cast<Int>(element) << 8 | static_cast<Int>(op)), {}, size);
}

Location BufferChoice::use(Int number, const Place& place, Int size, Timing timing) {
  const Location location = needs_.in_buffer(number, place, size);
  for (auto& [name, wrapping] : wrapping_) {
    if (!wrapping.is_awaited) {
      wrapping.avoided.insert(number);
    }
  }
  if (timing.asynchronous) {
    held_.resize(std::max<std::size_t>(held_.size(), timing.name + 1));
    Held& held = held_[timing.name];
    ++needs_.buffers[held.slots.emplace_back(static_cast<std::size_t>(location.region))].holders;
    held.digest += prefers_idle_ ? hash_of(timing.name, number) : 0;
  }
  return location;
}

void BufferChoice::release(NameId name) {
  const bool releases_all = name == kUnnamed;
  for (std::size_t each = name; each < held_.size() && (releases_all || each == name); ++each) {
    for (const std::size_t slot : held_[each].slots) {
      Needs::Buffer& buffer = needs_.buffers[slot];
      if (--buffer.holders == 0 && !releases_all && buffer.number > 0 && buffer.number < idle_from_) {
        freed_.insert(buffer.number);
      }
    }
    held_[each].slots.clear();
    held_[each].digest = 0;
  }
  if (releases_all) {
    idle_from_ = 1;
    freed_.clear();
  }
  for (auto& [each, wrapping] : wrapping_) {
    wrapping.is_awaited = wrapping.is_awaited || releases_all || each == name;
  }
}

void BufferChoice::begin_open_loop(std::span<const NameId> pending) {
  for (const NameId name : prefers_idle_ ? pending : std::span<const NameId>()) {
    wrapping_.try_emplace(name);
  }
}

std::uint64_t BufferChoice::digest() const {
  std::uint64_t digest = 0;
  for (const Held& held : held_) {
    digest += held.digest;
  }
  for (const auto& [name, wrapping] : wrapping_) {
    digest += hash_of(name, wrapping.avoided.size(), wrapping.is_awaited);
  }
  return digest;
}

bool BufferChoice::is_held(Int number) const {
  const Needs::Buffer* buffer = needs_.find_buffer(number);
  return buffer != nullptr && buffer->holders > 0;
}

Int BufferChoice::lowest_idle(Int least) {
  if (least == 0 && !is_held(0)) {
    return 0;
  }
  for (auto freed = freed_.lower_bound(least); freed != freed_.end(); freed = freed_.erase(freed)) {
    if (!is_held(*freed)) {
      return *freed;
    }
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

Int BufferChoice::lowest_usable(Int least, Timing timing) {
  const auto wrapping = timing.asynchronous ? wrapping_.find(timing.name) : wrapping_.end();
  Int number = lowest_idle(least);
  while (wrapping != wrapping_.end() && wrapping->second.avoided.contains(number)) {
    number = lowest_idle(number + 1);
  }
  return number;
}

}  // namespace parlance::plan
