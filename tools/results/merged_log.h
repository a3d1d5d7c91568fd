#pragma once

#include "tools/results/log_texts.h"

namespace parlance::results {

/// Visits the log of each processor whose rank the merged log gives, in ascending order. Only one is in memory at a
/// time.
void unmerge(const LogText& merged, const Warn& warn, const std::function<void(const LogText&)>& visit);

}  // namespace parlance::results
