#pragma once

#include "runtime/log/entry.h"

namespace parlance::log {

/// Every variable of this process, sorted bytewise on `NAME=VALUE`.
[[nodiscard]] Entries read_environment();

/// The variables that bear on performance or match a pattern in the given PARLANCE_LOG_ENV, without their secrets.
/// Logs get published, so it hides too much rather than too little.
[[nodiscard]] Entries filter_environment(const Entries& environment);

}  // namespace parlance::log
