#pragma once

#include "runtime/plan/operations.h"

namespace parlance::plan {

/// Where a TOUCHES statement's cursor ends, found without making its accesses. Throws Error where making them would.
[[nodiscard]] Int cursor_after(const TouchRegion& touch, Int cursor);

[[noreturn]] void refuse_protruding_item(const TouchRegion& touch, Int offset);

}  // namespace parlance::plan
