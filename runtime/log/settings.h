#pragma once

// The NCPTL_* environment variables that steer logging.

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/values/kinds.h"

namespace parlance::log {

struct Settings {
  /// NCPTL_LOG_ONLY, as inclusive ranges of processors.
  std::optional<std::vector<std::pair<Int, Int>>> log_only;
  Int checkpoint_seconds = 60;   ///< NCPTL_CHECKPOINT; 0 is never
  Int delay_milliseconds = 0;    ///< NCPTL_LOG_DELAY
  bool may_start_child = true;   ///< false under NCPTL_NOFORK
  bool calibrate_timers = true;  ///< false under NCPTL_FAST_INIT

  [[nodiscard]] bool writes_log(Int processor) const;
};

/// Throws Error, naming the variable and its value.
[[nodiscard]] Settings read_settings();

/// Throws the Error that opening a log would, for a malformed `--logfile` template or variable. Creates nothing.
void check_settings(std::string_view file_template);

}  // namespace parlance::log
