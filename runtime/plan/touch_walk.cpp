#include "runtime/plan/touch_walk.h"

#include <algorithm>
#include <string>

#include "runtime/values/error.h"

namespace parlance::plan {

void refuse_protruding_item(const TouchRegion& touch, Int offset) {
  throw Error("an item of " + std::to_string(touch.item_bytes) + " bytes at offset " + std::to_string(offset) +
              " would stick out of the memory region of " + std::to_string(touch.region_bytes) + " bytes");
}

Int cursor_after(const TouchRegion& touch, Int cursor) {
  if (touch.random) {
    return cursor;
  }
  const Int size = touch.region_bytes;
  const Int last_start = size - touch.item_bytes;
  const Int stride = touch.stride_bytes % size;
  const auto moved = [&](Int offset, Int steps) {
    return static_cast<Int>(((offset + static_cast<__int128>(steps) * stride) % size + size) % size);
  };
  Int offset = cursor % size;
  if (size % touch.item_bytes == 0 && stride % touch.item_bytes == 0 && offset % touch.item_bytes == 0) {
    return moved(offset, touch.accesses);
  }

  bool is_strict = touch.stride_bytes <= -touch.item_bytes || touch.stride_bytes >= touch.item_bytes;
  // A lap at a time. Sooner or later one starts where an earlier one did, and the rest repeats (Brent's method).
  Int marked_offset = -1;
  Int left_at_mark = 0;
  for (Int left = touch.accesses, laps = 1; left > 0; ++laps) {
    if (offset > last_start) {
      if (is_strict) {
        refuse_protruding_item(touch, offset);
      }
      offset = 0;
    }
    if (!is_strict && offset == marked_offset) {
      left = (left - 1) % (left_at_mark - left) + 1;
    }
    if (!is_strict && (laps & (laps - 1)) == 0) {
      marked_offset = offset;
      left_at_mark = left;
    }
    const Int room = stride > 0 ? (last_start - offset) / stride + 1 : stride < 0 ? offset / -stride + 1 : left;
    const Int steps = std::min(left, room);
    const __int128 unwrapped = offset + static_cast<__int128>(steps) * stride;
    is_strict = is_strict && stride == touch.stride_bytes && unwrapped >= 0 && unwrapped < size;
    offset = moved(offset, steps);
    left -= steps;
  }
  return offset;
}

}  // namespace parlance::plan
