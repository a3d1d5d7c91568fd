#include "runtime/transport/sockets/address.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "runtime/log/system_facts.h"
#include "runtime/values/error.h"

namespace parlance::transport::sockets {

std::string Address::text() const {
  if (port == 0) {
    return host;
  }
  return (host.find(':') == std::string::npos ? host : "[" + host + "]") + ":" + std::to_string(port);
}

Address parse_address(std::string_view text, std::string_view option) {
  const auto refuse = [&] {
    throw Error(std::string(option) +
                " needs HOST or HOST:PORT, such as node1:5000 or [::1]:5000, with a port from 1 to " +
                std::to_string(kLargestPort) + ", but was given \"" + std::string(text) + "\"");
  };
  std::string_view host = text;
  Address address;
  if (const std::size_t colon = text.rfind(':');
      colon != std::string_view::npos && (text.find(':') == colon || text[colon - 1] == ']')) {
    host = text.substr(0, colon);
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data() + colon + 1, end, address.port).ptr != end || address.port < 1 ||
        address.port > kLargestPort) {
      refuse();
    }
  }
  address.host = host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2) : host;
  const auto is_allowed = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("-._:%").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (address.host.empty() || address.host[0] == '-' || !std::ranges::all_of(address.host, is_allowed)) {
    refuse();
  }
  return address;
}

Address fresh_unix_address() { return {"@parlance-" + log::new_execution_id()}; }

}  // namespace parlance::transport::sockets
