#pragma once

#include "runtime/execute/program.h"
#include "runtime/execute/transport.h"

namespace parlance::execute {

/// A built program's `main`: reads its options, plans, runs and writes the log. Returns the exit status.
int run_job(const Program& program, Transport& transport, int argc, char** argv);

}  // namespace parlance::execute
