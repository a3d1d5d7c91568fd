#include "runtime/transport/sockets/settings.h"

#include <algorithm>
#include <cstdlib>

#include "runtime/transport/sockets/batch_system.h"
#include "runtime/values/error.h"
#include "runtime/values/words.h"

namespace parlance::transport::sockets {
namespace {

using values::Option;
using values::OptionKind;
using values::OptionValue;

constexpr const char* kSecretVariable = "PARLANCE_SECRET";
constexpr Int kMostTasks = Int{1} << 20;

/// In the order of `socket_options`.
enum Row : std::uint8_t {
  kTasks,
  kTransport,
  kHosts,
  kRemoteShell,
  kRank,
  kCoordinator,
  kPort,
  kAddress,
  kWait,
  kHeaders,
  kKeepAlive,
  kJoinTime,
};

Family family_named(const std::string& name) {
  for (const auto& [known, family] :
       {std::pair("unix", Family::kUnix), {"tcp", Family::kTcp}, {"tcp6", Family::kTcp6}, {"shm", Family::kUnix}}) {
    if (name == known) {
      return family;
    }
  }
  throw Error("--transport needs unix, tcp, tcp6 or shm, but was given \"" + name + "\"");
}

Waiting waiting_named(const std::string& name) {
  if (name != "spin" && name != "sleep") {
    throw Error("--wait needs spin or sleep, but was given \"" + name + "\"");
  }
  return name == "spin" ? Waiting::kSpin : Waiting::kSleep;
}

std::vector<std::string> split_hosts(const std::string& list) {
  std::vector<std::string> hosts;
  for (std::size_t start = 0; start <= list.size(); start += hosts.back().size() + 1) {
    const std::string& host = hosts.emplace_back(list.substr(start, list.find(',', start) - start));
    // The remote shell would take a leading dash for an option.
    bool is_good = !host.starts_with('-');
    try {
      is_good = is_good && parse_address(without_user(host), "").port == 0;
    } catch (const Error&) {
      is_good = false;
    }
    if (!is_good) {
      throw Error("--hosts needs names with commas between, such as a,b or me@a,me@b, but \"" + host + "\" is not one");
    }
  }
  return hosts;
}

void settle_hosts(Settings& settings, std::span<const OptionValue> values) {
  settings.hosts = split_hosts(values[kHosts].text);
  settings.remote_shell = values::split_words(values[kRemoteShell].text, "--remote-shell");
  const auto hosts = static_cast<Int>(settings.hosts.size());
  settings.tasks = values[kTasks].given ? settings.tasks : hosts;
  if (settings.remote_shell.empty()) {
    throw Error("--remote-shell needs a command");
  }
  if (settings.tasks < hosts) {
    throw Error("--hosts names " + std::to_string(hosts) + " hosts, but --tasks is only " +
                std::to_string(settings.tasks));
  }
  if (values[kRank].given) {
    throw Error("--hosts starts all tasks, whereas --rank is for one that is started by hand; give only one of them");
  }
  if (settings.family == Family::kUnix && std::ranges::count(settings.hosts, settings.hosts.front()) != hosts) {
    refuse_several_hosts(settings);
  }
}

void settle_rank(Settings& settings, std::span<const OptionValue> values) {
  const bool is_expected = settings.coordinator || (!settings.secret.empty() && !values[kTasks].given);
  if (values[kRank].given) {
    settings.rank = values[kRank].integer;
  } else if (const std::optional<Allotment> allotment = find_allotment(is_expected)) {
    if (values[kTasks].given && settings.tasks != allotment->tasks) {
      throw Error("--tasks is " + std::to_string(settings.tasks) + ", but " + allotment->launcher + " started " +
                  std::to_string(allotment->tasks));
    }
    settings.rank = allotment->rank;
    settings.tasks = allotment->tasks;
    if (!settings.coordinator) {
      settings.coordinator = allotment->coordinator;
    }
    if (allotment->coordinator && settings.coordinator->port == 0) {
      settings.coordinator->port = allotment->coordinator->port;
    }
    if (!values[kCoordinator].given && settings.coordinator && settings.first_port != 0) {
      settings.coordinator->port = settings.first_port;
    }
  }
}

void check_joining(Settings& settings) {
  if (*settings.rank < 0 || *settings.rank >= settings.tasks || settings.tasks > kMostTasks) {
    throw Error("the rank " + std::to_string(*settings.rank) + " is not among the " + std::to_string(settings.tasks) +
                " tasks; ranks count from 0, and --tasks gives the size of the job");
  }
  if (settings.coordinator && settings.coordinator->port == 0) {
    settings.coordinator->port = settings.first_port;
  }
  if (settings.tasks > 1 && (!settings.coordinator || settings.coordinator->port == 0)) {
    throw Error("tasks that are started separately need --coordinator HOST:PORT, where task 0 is to listen");
  }
  if (settings.tasks > 1 && settings.secret.empty()) {
    throw Error(std::string("tasks that are started separately need the same secret in ") + kSecretVariable +
                ", such as the output of: head -c 24 /dev/urandom | base64");
  }
}

}  // namespace

std::vector<Option> socket_options() {
  const Settings defaults;
  const auto text = [](const char* name, const char* variable, const char* help, const char* otherwise) {
    return Option{name, "", help, OptionKind::kText, 0, "", otherwise, variable};
  };
  return {
      {"--tasks", "-T", "Number of tasks to use", OptionKind::kInteger, 1, "", "", "PARLANCE_TASKS", 1, kMostTasks},
      text("--transport", "PARLANCE_TRANSPORT", "What carries the messages: unix, tcp, tcp6 or shm",
           "unix on one host, else tcp"),
      text("--hosts", "PARLANCE_HOSTS", "Hosts to start the tasks on, with commas between", "this one"),
      {"--remote-shell", "", "Command that reaches a host", OptionKind::kText, 0, "ssh", "", "PARLANCE_REMOTE_SHELL"},
      {"--rank", "", "This task's number, in a launch by hand", OptionKind::kInteger, 0, "", "none", "PARLANCE_RANK",
       0},
      text("--coordinator", "PARLANCE_COORDINATOR", "HOST:PORT at which task 0 is reached", "the first host"),
      {"--port", "", "Task t listens on this port plus t", OptionKind::kInteger, 0, "", "any free one", "PARLANCE_PORT",
       1, kLargestPort},
      text("--address", "PARLANCE_ADDRESS", "HOST[:PORT] at which this task is reached, in a launch by hand",
           "its own"),
      text("--wait", "PARLANCE_WAIT", "How a task waits: spin or sleep", "spin if each task has a core"),
      text("--headers", "PARLANCE_HEADERS", "When messages have headers: always or needed", "needed"),
      {"--keep-alive", "", "Seconds of silence after which a host is lost", OptionKind::kInteger,
       defaults.keep_alive_seconds, "", "", "PARLANCE_KEEP_ALIVE", 2, 86'400},
      {"--join-time", "", "Seconds for which tasks wait for each other at the start", OptionKind::kInteger,
       defaults.join_seconds, "", "", "PARLANCE_JOIN_TIME", 1, 1'000'000}};
}

void refuse_several_hosts(const Settings& settings) {
  throw Error(std::string("--transport ") + (settings.shares_memory ? "shm" : "unix") +
              " needs all tasks on one host; use --transport tcp");
}

std::string without_user(const std::string& host) { return host.substr(host.rfind('@') + 1); }

Settings read_settings(std::span<const OptionValue> values) {
  Settings settings{.tasks = values[kTasks].integer,
                    .first_port = values[kPort].integer,
                    .keep_alive_seconds = values[kKeepAlive].integer,
                    .join_seconds = values[kJoinTime].integer};
  if (const char* secret = std::getenv(kSecretVariable)) {
    settings.secret = secret;
    // Or THE VALUE OF, or a command in --comment, could put it in a log.
    ::unsetenv(kSecretVariable);
  }
  if (values[kCoordinator].given) {
    settings.coordinator = parse_address(values[kCoordinator].text, "--coordinator");
  }
  if (values[kAddress].given) {
    settings.own_address = parse_address(values[kAddress].text, "--address");
  }
  if (values[kWait].given) {
    settings.waiting = waiting_named(values[kWait].text);
  }
  settings.always_has_headers = values[kHeaders].text == "always";
  if (values[kHeaders].given && !settings.always_has_headers && values[kHeaders].text != "needed") {
    throw Error("--headers needs always or needed, but was given \"" + values[kHeaders].text + "\"");
  }
  const bool implies_tcp = values[kPort].given || values[kAddress].given;
  settings.family = values[kTransport].given ? family_named(values[kTransport].text)
                    : implies_tcp            ? Family::kTcp
                                             : Family::kAutomatic;
  settings.shares_memory = values[kTransport].text == "shm";

  values[kHosts].given ? settle_hosts(settings, values) : settle_rank(settings, values);
  if (settings.rank) {
    check_joining(settings);
  } else if (settings.own_address || (settings.coordinator && settings.hosts.empty())) {
    throw Error(std::string(settings.own_address ? "--address" : "--coordinator") +
                " is for a task that is started by hand; give its --rank too");
  }
  if (settings.first_port != 0 && settings.first_port + settings.rank.value_or(settings.tasks - 1) > kLargestPort) {
    throw Error("--port " + std::to_string(settings.first_port) + " leaves too few ports for the tasks; the last is " +
                std::to_string(kLargestPort));
  }
  return settings;
}

}  // namespace parlance::transport::sockets
