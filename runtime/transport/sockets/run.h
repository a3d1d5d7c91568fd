#pragma once

#include "runtime/execute/program.h"

namespace parlance::transport::sockets {

/// Starts a program's tasks, here or on other hosts, or runs as one of them.
int run(const execute::Program& program, int argc, char** argv);

}  // namespace parlance::transport::sockets
