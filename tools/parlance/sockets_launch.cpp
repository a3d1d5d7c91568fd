#include "tools/parlance/sockets_launch.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "support/environment.h"
#include "support/secret.h"
#include "tools/parlance/launcher.h"

namespace parlance::cli {
namespace {

constexpr const char* kTasksVariable = "PARLANCE_TASKS";
constexpr const char* kRankVariable = "PARLANCE_RANK";
constexpr const char* kHostsVariable = "PARLANCE_HOSTS";
constexpr const char* kSecretVariable = "PARLANCE_SECRET";

/// Options travel as variables, since the program may have taken their names for itself.
struct Setting {
  const char* option;
  const char* variable;
  std::optional<std::string> SocketOptions::* value;
};

constexpr std::array kSettings{
    Setting{"--transport", "PARLANCE_TRANSPORT", &SocketOptions::transport},
    Setting{"--hosts", kHostsVariable, &SocketOptions::hosts},
    Setting{"--remote-shell", "PARLANCE_REMOTE_SHELL", &SocketOptions::remote_shell},
    Setting{"--wait", "PARLANCE_WAIT", &SocketOptions::wait},
    Setting{"--keep-alive", "PARLANCE_KEEP_ALIVE", &SocketOptions::keep_alive},
    Setting{"--port", "PARLANCE_PORT", &SocketOptions::port},
    Setting{"--coordinator", "PARLANCE_COORDINATOR", &SocketOptions::coordinator},
};

/// For a variable that would make the program start its tasks in another way. An empty one counts as unset.
void withhold(const char* variable, Launch& launch) {
  if (!support::variable(variable).empty()) {
    launch.settings[variable] = "";
  }
}

/// 0 if the tasks stay on this host.
Int host_count(const SocketOptions& options) {
  const std::string hosts = options.hosts.value_or(support::variable(kHostsVariable));
  return hosts.empty() ? 0 : std::ranges::count(hosts, ',') + 1;
}

}  // namespace

std::optional<std::string> first_socket_option(const SocketOptions& options) {
  for (const Setting& setting : kSettings) {
    if (options.*setting.value) {
      return setting.option;
    }
  }
  return std::nullopt;
}

void check_socket_options(const RunOptions& options) {
  for (const Setting& setting : kSettings) {
    if (options.sockets.*setting.value == "") {
      throw UsageError(std::string(setting.option) + " needs a value");
    }
  }
  if (options.launcher && (options.sockets.hosts || options.sockets.remote_shell)) {
    throw UsageError("--launcher places the tasks itself, so it cannot be combined with --hosts or --remote-shell");
  }
  if (options.launcher) {
    return;
  }
  const Int hosts = host_count(options.sockets);
  if (options.tasks.value_or(hosts) < hosts) {
    throw UsageError(fmt::format("{} hosts are named, but -n is only {}", hosts, *options.tasks));
  }
  if (hosts == 0 && (options.sockets.coordinator || options.sockets.remote_shell)) {
    throw UsageError(options.sockets.coordinator ? "--coordinator needs --hosts or --launcher"
                                                 : "--remote-shell needs --hosts");
  }
}

Outcome run_on_sockets(const RunOptions& options, Launch launch) {
  for (const Setting& setting : kSettings) {
    if (const auto& value = options.sockets.*setting.value) {
      launch.settings[setting.variable] = *value;
    }
  }
  withhold(kRankVariable, launch);
  if (!launch.launcher.empty()) {
    withhold(kTasksVariable, launch);
    withhold(kHostsVariable, launch);
    if (support::variable(kSecretVariable).empty()) {
      launch.secrets[kSecretVariable] = support::new_secret();
    }
    return run_launcher(options, launch);
  }
  const Int hosts = host_count(options.sockets);
  if (hosts == 0 && is_in_allocation()) {
    warn_once("all tasks run on this host, not across the allocation; --launcher or --hosts spreads them");
  }
  const Int tasks = options.tasks.value_or(hosts > 0 ? hosts : kDefaultTasks);
  launch.settings[kTasksVariable] = std::to_string(tasks);
  return Supervision(options, launch, tasks)
      .run({.words = launch.program, .on_output = launch.on_output}, "the program");
}

}  // namespace parlance::cli
