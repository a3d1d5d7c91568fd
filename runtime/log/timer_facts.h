#pragma once

#include "runtime/log/entry.h"

namespace parlance::log {

/// The clock's name and, if `calibrate`, its measured cost and steps and those of sleeping and of the CPU timer.
/// Takes about a millisecond, and not many more however coarse the timers are.
[[nodiscard]] Entries timer_facts(bool calibrate);

}  // namespace parlance::log
