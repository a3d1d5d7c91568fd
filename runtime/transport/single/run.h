#pragma once

#include "runtime/execute/program.h"

namespace parlance::transport::single {

/// Runs a program that does not communicate, as one task.
int run(const execute::Program& program, int argc, char** argv);

}  // namespace parlance::transport::single
