#include "runtime/execute/local_work.h"

#include <cerrno>
#include <cstring>

#include "runtime/log/clock.h"
#include "runtime/plan/touch_walk.h"
#include "runtime/values/arithmetic.h"

namespace parlance::execute {
namespace {

template <typename Unit>
void increment(std::byte* item, Int item_bytes) {
  for (Int done = 0; done < item_bytes; done += Int{sizeof(Unit)}) {
    Unit value;
    std::memcpy(&value, item + done, sizeof(Unit));
    ++value;
    std::memcpy(item + done, &value, sizeof(Unit));
  }
  // Each access must reach memory, even if the next one is to the same item.
  asm volatile("" : : "r"(item) : "memory");
}

template <typename Unit>
void walk(std::byte* region, const plan::TouchRegion& touch, Int& cursor, values::RandomStream& random) {
  const Int size = touch.region_bytes;
  const Int item_bytes = sizeof(Unit) < sizeof(std::uint64_t) ? Int{sizeof(Unit)} : touch.item_bytes;
  const Int accesses = touch.accesses;
  if (touch.random) {
    const auto items = static_cast<std::uint64_t>(size / item_bytes);
    for (Int access = 0; access < accesses; ++access) {
      increment<Unit>(region + static_cast<Int>(random.below(items)) * item_bytes, item_bytes);
    }
    return;
  }
  const Int stride = touch.stride_bytes % size;
  const bool items_overlap = touch.stride_bytes > -item_bytes && touch.stride_bytes < item_bytes;
  const bool always_wraps = stride != touch.stride_bytes;
  bool has_wrapped = false;
  Int offset = cursor % size;
  for (Int access = 0; access < accesses; ++access) {
    if (offset > size - item_bytes) [[unlikely]] {
      if (!items_overlap && !has_wrapped && !(always_wraps && access > 0)) {
        plan::refuse_protruding_item(touch, offset);
      }
      offset = 0;
    }
    increment<Unit>(region + offset, item_bytes);
    offset += stride;
    if (offset < 0 || offset >= size) [[unlikely]] {
      offset += offset < 0 ? size : -size;
      has_wrapped = true;
    }
  }
  cursor = offset;
}

}  // namespace

void delay(const plan::Delay& delay) {
  const Int start = log::now_nanoseconds();
  const Int end = delay.nanoseconds > values::kLargestInt - start ? values::kLargestInt : start + delay.nanoseconds;
  if (delay.sleeps) {
    const timespec wake{.tv_sec = end / 1'000'000'000, .tv_nsec = end % 1'000'000'000};
    while (::clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &wake, nullptr) == EINTR) {
    }
    return;
  }
  while (log::now_nanoseconds() < end) {
  }
}

void touch_region(std::byte* region, const plan::TouchRegion& touch, Int& cursor, values::RandomStream& random) {
  switch (touch.item_bytes) {
    case 1: walk<std::uint8_t>(region, touch, cursor, random); break;
    case 2: walk<std::uint16_t>(region, touch, cursor, random); break;
    case 4: walk<std::uint32_t>(region, touch, cursor, random); break;
    default: walk<std::uint64_t>(region, touch, cursor, random);
  }
}

}  // namespace parlance::execute
