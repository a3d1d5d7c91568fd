#pragma once

// Who may speak to the server.

#include <string>
#include <string_view>

#include "tools/studio/exchange.h"

namespace parlance::studio {

/// Throws a Failure for a name other than loopback's, which is how a page that rebinds its own name arrives, and for a
/// request from a page of another origin. Any port passes, since a tunnel changes it.
void check_addresses(const Request& request);

/// Throws a Failure, in a time that tells nothing of the token.
void check_token(const Request& request, std::string_view token);

}  // namespace parlance::studio
