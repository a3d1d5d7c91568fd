#pragma once

#include "runtime/values/kinds.h"

namespace parlance::values {

/// What this process could still have without swapping or being killed, by the kernel's and the cgroup's word.
[[nodiscard]] Int available_memory();

}  // namespace parlance::values
