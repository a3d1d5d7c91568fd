#pragma once

// What a processor does by itself, on the clock.

#include <cstddef>

#include "runtime/plan/operations.h"
#include "runtime/values/random.h"

namespace parlance::execute {

void delay(const plan::Delay& delay);

/// Increments items of the region from `cursor` on, and moves it. Throws Error if an item would stick out.
void touch_region(std::byte* region, const plan::TouchRegion& touch, Int& cursor, values::RandomStream& random);

}  // namespace parlance::execute
