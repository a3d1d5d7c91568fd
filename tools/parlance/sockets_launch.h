#pragma once

#include "tools/parlance/launch.h"

namespace parlance::cli {

/// The name of an option that was given, if any was.
[[nodiscard]] std::optional<std::string> first_socket_option(const SocketOptions& options);

/// Throws UsageError for options that are empty or contradict each other.
void check_socket_options(const RunOptions& options);

/// Starts a program that was built for sockets, through the launcher if there is one, and waits for it.
[[nodiscard]] Outcome run_on_sockets(const RunOptions& options, Launch launch);

}  // namespace parlance::cli
