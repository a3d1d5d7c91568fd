#pragma once

#include <memory>

namespace httplib {
class Server;
}  // namespace httplib

namespace parlance::studio {

/// A server that takes one request from each connection, since the unread body of a refused one would be taken for the
/// next. Where the library's version allows, it also bounds the size and the time of the headers, which come before
/// any token.
[[nodiscard]] std::unique_ptr<httplib::Server> make_bounded_server();

}  // namespace parlance::studio
