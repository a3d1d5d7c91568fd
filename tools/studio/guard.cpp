#include "tools/studio/guard.h"

#include <algorithm>
#include <array>

namespace parlance::studio {
namespace {

bool is_loopback(std::string_view host) {
  constexpr std::array<std::string_view, 3> kNames{"127.0.0.1", "localhost", "[::1]"};
  if (const std::size_t colon = host.find_last_not_of("0123456789"); colon < host.size() && host[colon] == ':') {
    host = host.substr(0, colon);
  }
  return std::ranges::count(kNames, host) > 0;
}

}  // namespace

void check_addresses(const Request& request) {
  if (!is_loopback(request.host)) {
    throw Failure(Reason::kForbidden, "the studio answers only as 127.0.0.1, localhost or [::1]");
  }
  if (request.origin && *request.origin != "http://" + request.host) {
    throw Failure(Reason::kForbidden, "the studio answers only its own page");
  }
}

void check_token(const Request& request, std::string_view token) {
  const std::string wanted = "Bearer " + std::string(token);
  const std::string& given = request.authorization;
  // Volatile keeps the compiler from leaving the loop at the first difference.
  volatile unsigned difference = given.size() == wanted.size() ? 0 : 1;
  for (std::size_t i = 0; i < std::min(given.size(), wanted.size()); ++i) {
    difference = difference | static_cast<unsigned char>(given[i] ^ wanted[i]);
  }
  if (difference != 0) {
    throw Failure(Reason::kForbidden, "the token is wrong; open the address that parlance studio printed");
  }
}

}  // namespace parlance::studio
