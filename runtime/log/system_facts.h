#pragma once

#include <string>
#include <vector>

#include "runtime/log/entry.h"

namespace parlance::log {

/// What a log says about the machine and the process, whichever processor it belongs to.
struct SystemFacts {
  std::string executable;
  std::string working_directory;
  std::string user;
  /// From `Host name` to the timers, in the log's order. An entry with the key `WARNING` is a warning.
  Entries machine;
  /// Every variable, sorted and unfiltered, for THE VALUE OF.
  Entries environment;
  /// Those that may be written to a log, with secrets taken out.
  Entries logged_environment;
};

/// Takes a few milliseconds and starts no process. Call it after the transport has started, so that it sees the
/// libraries that were loaded and the binding that was made. Throws Error for a malformed NCPTL_FAST_INIT.
[[nodiscard]] SystemFacts gather_system_facts();

[[nodiscard]] std::string host_name();

/// A random lower-case UUID of 36 characters. One processor makes it, and all of a run's logs carry it.
[[nodiscard]] std::string new_execution_id();

/// The physical cores that this process may run on, ascending. A core is known by the lowest CPU number among its
/// hardware threads, so the numbers can be compared between the processes of a host. Empty if it cannot be found out.
[[nodiscard]] std::vector<int> usable_cores();

}  // namespace parlance::log
