#pragma once

// What a launch on other hosts tells each of them. It goes on the remote shell's standard input, so the secret is in no
// command line, and no shell reads the program's arguments.

#include <string>
#include <vector>

#include "runtime/transport/sockets/address.h"

namespace parlance::transport::sockets {

/// The only argument of the program that the remote shell starts.
inline constexpr std::string_view kBriefingFlag = "--parlance-tasks-from-stdin";

/// Starts the line of standard output by which a host says that it has started, with the coordinator's port.
inline constexpr std::string_view kPortNotice = "\x01parlance coordinator port ";

struct Briefing {
  std::string secret;
  std::string host;
  Int first_rank = 0;
  Int ranks = 0;
  Int tasks = 0;
  Address coordinator;
  std::string folder;
  std::vector<std::string> command_line;
  std::vector<std::string> variables;  ///< NAME=VALUE
};

[[nodiscard]] std::string write_briefing(const Briefing& briefing);

/// Reads it from standard input, and takes on its folder and variables. Throws Error.
[[nodiscard]] Briefing receive_briefing();

}  // namespace parlance::transport::sockets
