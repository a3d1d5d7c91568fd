#include "runtime/plan/requests.h"

#include <string>

#include "runtime/values/arithmetic.h"
#include "runtime/values/error.h"
#include "runtime/values/text.h"

namespace parlance::plan {
namespace {

void require_not_negative(Int value, const char* what, const char* unit) {
  if (value < 0) {
    throw Error(std::string("negative ") + what + ": " + std::to_string(value) + " " + unit);
  }
}

void check(const Place& place) {
  require_not_negative(place.offset, "buffer offset", "bytes");
  if (place.alignment == Alignment::kAligned) {
    require_not_negative(place.alignment_bytes, "alignment", "bytes");
  }
}

}  // namespace

void check(const Message& message) {
  if (message.count > 0) {
    require_not_negative(message.size, "message size", "bytes");
    check(message.place);
  }
}

void check(const Reduction& reduction) {
  require_not_negative(reduction.input.count, "count in a reduction", "elements");
  if (reduction.input.count != reduction.result.count) {
    throw Error("a reduction of " + std::to_string(reduction.input.count) + " elements cannot give a result of " +
                std::to_string(reduction.result.count));
  }
  check(reduction.input.place);
  check(reduction.result.place);
}

void check(const Touch& touch) {
  if (touch.region_bytes < touch.item_bytes) {
    throw Error("a memory region of " + std::to_string(touch.region_bytes) +
                " bytes is too small to touch an item of " + std::to_string(touch.item_bytes) + " bytes");
  }
  if (!touch.random && touch.stride_bytes == 0 && !touch.has_items) {
    throw Error("a stride of 0 never crosses the memory region; say how many items to touch");
  }
}

void check(const UntilKnown& loop) {
  if (!(loop.percent > 0)) {
    throw Error("a value cannot be known to " + values::format_number(loop.percent) +
                " percent; give a percentage above 0");
  }
}

void check_sleep(const Duration& duration) {
  if (duration.amount < 0) {
    throw Error("cannot sleep for a negative time: " + std::to_string(duration.amount));
  }
}

void fail_assertion(std::string_view text) { throw AssertionFailure("Assertion failure: " + std::string(text)); }

void refuse_nested_timed_loop() {
  throw Error("a timed loop cannot run inside another timed loop; give one of them a number of repetitions");
}

void refuse_unbalanced_timed_loop(Int task) {
  throw Error("each iteration of a timed loop must leave as many operations pending as it found, but task " +
              std::to_string(task) + " does not; await completion inside the loop");
}

void refuse_nested_open_loop() {
  throw Error(
      "timed loops and loops with 'until' cannot run inside each other; give one of them a plain number of "
      "repetitions");
}

void refuse_unbalanced_until_loop(Int task) {
  throw Error("each iteration of a loop with 'until' must leave as many operations pending as it found, but task " +
              std::to_string(task) + " does not; await completion inside the loop");
}

void refuse_restore() {
  throw Error("there are no stored counters to restore; each RESTORES needs a STORES before it");
}

Int nanoseconds(const Duration& duration) {
  Int product = 0;
  if (duration.amount > 0 && __builtin_mul_overflow(duration.amount, duration.unit_nanoseconds, &product)) {
    return values::kLargestInt;
  }
  return product;
}

Int accesses(const Touch& touch) {
  const Int each_time =
      touch.has_items ? touch.items
                      : touch.region_bytes / (touch.random ? touch.item_bytes : values::magnitude(touch.stride_bytes));
  return values::largest({0, values::multiply(touch.times, each_time)});
}

Int size_of(Element element) { return element == Element::kByte ? 1 : element == Element::kDouble ? 8 : 4; }

}  // namespace parlance::plan
