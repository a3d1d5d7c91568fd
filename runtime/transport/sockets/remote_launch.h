#pragma once

#include "runtime/transport/sockets/settings.h"

namespace parlance::transport::sockets {

/// Starts this program on each of the settings' hosts through the remote shell, passes on what the tasks print, and
/// returns the exit status. Throws Error.
[[nodiscard]] int launch_on_hosts(const Settings& settings, const std::vector<std::string>& command_line,
                                  const std::string& name);

}  // namespace parlance::transport::sockets
