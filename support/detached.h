#pragma once

// Programs that run beside ours, for a parent that has threads. support/process.h is for those that are waited for.

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace parlance::support {

/// Starts a program in a session of its own, with /dev/null for its streams and every signal as by default.
/// `handed_over` becomes its descriptor 3. The caller must wait for it. Throws Error.
[[nodiscard]] pid_t start_detached(const std::string& program, std::vector<std::string> words,
                                   std::optional<int> handed_over = std::nullopt);

/// Kills all that descend from a process, in whatever group or session. To keep its orphans, it must be a subreaper.
void kill_descendants(pid_t ancestor);

}  // namespace parlance::support
