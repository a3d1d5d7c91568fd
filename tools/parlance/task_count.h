#pragma once

#include <string>

#include "backends/interpret/interpreter.h"
#include "runtime/values/options.h"
#include "tools/parlance/commands.h"

namespace parlance::cli {

/// The value of `-n` for a command that simulates: `64`, `1M`. Throws UsageError.
[[nodiscard]] inline Int simulated_task_count(const std::string& text) {
  return as_usage_error([&] {
    const Int tasks = values::parse_integer(text, "--tasks");
    interpret::check_task_limits(tasks);
    return tasks;
  });
}

}  // namespace parlance::cli
