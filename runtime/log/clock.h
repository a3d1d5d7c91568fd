#pragma once

#include <time.h>

#include "runtime/values/kinds.h"

namespace parlance::log {

/// The clock behind every measurement. Only differences between readings mean anything.
[[nodiscard]] inline Int now_nanoseconds() {
  timespec now;
  ::clock_gettime(CLOCK_MONOTONIC, &now);
  return Int{now.tv_sec} * 1'000'000'000 + now.tv_nsec;
}

}  // namespace parlance::log
