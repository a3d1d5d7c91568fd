#pragma once

#include "runtime/execute/counters.h"
#include "runtime/execute/memory.h"

namespace parlance::execute {

/// Gives values to the names of embedded.h that hold for the whole run.
void connect_embedded_code(Int processor, Int num_tasks, const Memory& memory);

/// Around each block of embedded code. It may add to the counters, to account for messages of its own.
void enter_embedded_code(const Counters& counters, Int task, bool suppressed);
void leave_embedded_code(Counters& counters);

}  // namespace parlance::execute
