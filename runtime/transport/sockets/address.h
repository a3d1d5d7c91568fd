#pragma once

#include <string>
#include <string_view>

#include "runtime/values/kinds.h"

namespace parlance::transport::sockets {

inline constexpr Int kLargestPort = 65535;

struct Address {
  std::string host;  ///< a name or a number; for a Unix socket, `@` and its name in the abstract namespace
  Int port = 0;      ///< 0 is any that is free

  [[nodiscard]] bool is_unix() const { return host.starts_with('@'); }
  [[nodiscard]] std::string text() const;
};

/// `HOST`, `HOST:PORT`, `[IPV6]:PORT` or a bare IPv6 number. Throws Error, naming `option`.
[[nodiscard]] Address parse_address(std::string_view text, std::string_view option);

/// One that no other run has. Such a socket has no file, so nothing can be left behind.
[[nodiscard]] Address fresh_unix_address();

}  // namespace parlance::transport::sockets
