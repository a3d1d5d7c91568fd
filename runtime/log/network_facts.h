#pragma once

#include <string>

#include "runtime/log/entry.h"

namespace parlance::log {

/// The network interfaces and InfiniBand adapters under `root`, which is /sys/class. No addresses.
[[nodiscard]] Entries network_facts(const std::string& root);

}  // namespace parlance::log
