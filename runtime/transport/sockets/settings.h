#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/transport/sockets/address.h"
#include "runtime/values/options.h"

namespace parlance::transport::sockets {

enum class Family : std::uint8_t {
  kAutomatic,  ///< Unix if all tasks are on one host, else TCP
  kUnix,
  kTcp,  ///< over whichever IP a name resolves to
  kTcp6,
};

enum class Waiting : std::uint8_t { kSpin, kSleep };

/// The transport's options, as docs/sockets.md describes them.
struct Settings {
  Int tasks = 1;
  Family family = Family::kAutomatic;
  bool shares_memory = false;      ///< the Unix sockets only hand over rings
  std::vector<std::string> hosts;  ///< as the remote shell knows them
  std::vector<std::string> remote_shell;
  std::optional<Int> rank;  ///< there once this process is a task
  std::optional<Address> coordinator;
  std::optional<Address> own_address;
  Int first_port = 0;
  std::optional<Waiting> waiting;
  bool always_has_headers = false;
  Int keep_alive_seconds = 4;
  Int join_seconds = 60;
  std::string secret;
  std::string named_host;  ///< the entry of `hosts` that this process was started on
};

[[nodiscard]] std::vector<values::Option> socket_options();

/// Takes a value for each of `socket_options`, and removes the secret from the environment. Throws Error.
[[nodiscard]] Settings read_settings(std::span<const values::OptionValue> values);

/// Throws the Error for a transport that needs one host.
[[noreturn]] void refuse_several_hosts(const Settings& settings);

/// `host` of `user@host`.
[[nodiscard]] std::string without_user(const std::string& host);

}  // namespace parlance::transport::sockets
