#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "runtime/log/entry.h"
#include "runtime/values/kinds.h"

namespace parlance::log {

/// What the process has used so far.
struct Usage {
  Int clock_ns = 0;
  Int user_ns = 0;
  Int system_ns = 0;
  Int major_faults = 0;
  Int minor_faults = 0;
  Int preemptions = 0;
  std::optional<std::uint64_t> interrupts;
};

[[nodiscard]] Usage read_usage();

/// The epilogue's standard keys, counted from `start`.
[[nodiscard]] Entries usage_entries(const Usage& start);

/// From the separator after the tables to the end of the file.
[[nodiscard]] std::string epilogue_text(const std::optional<std::string>& abort_message, const Entries& entries);

}  // namespace parlance::log
