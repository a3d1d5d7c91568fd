#include "tools/studio/server/http.h"

#include <fmt/core.h>
#include <httplib.h>

#include <cerrno>
#include <cstring>

#include "tools/studio/server/bounded_server.h"

namespace parlance::studio {
namespace {

using Verdict = httplib::Server::HandlerResponse;

constexpr const char* kAddress = "127.0.0.1";

/// A connection has a thread to itself, and browsers open some before they need them.
constexpr std::size_t kThreads = 32;

/// CodeMirror makes style elements.
constexpr const char* kPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

std::optional<std::string> header(const httplib::Request& request, const char* name) {
  std::optional<std::string> joined;
  for (auto [entry, end] = request.headers.equal_range(name); entry != end; ++entry) {
    joined = joined ? *joined + "," + entry->second : entry->second;
  }
  return joined;
}

Request head_of(const httplib::Request& request) {
  return {.method = request.method,
          .path = request.path,
          .host = header(request, "Host").value_or(""),
          .origin = header(request, "Origin"),
          .authorization = header(request, "Authorization").value_or("")};
}

void send(const Response& answer, const httplib::Request& request, httplib::Response& response) {
  // The library has no other way to turn these off. Its Brotli takes longer than a whole preview, and its ranges are
  // not checked against the body.
  auto& wishes = const_cast<httplib::Request&>(request);
  wishes.headers.erase("Accept-Encoding");
  wishes.ranges.clear();
  response.status = answer.status;
  response.set_content(answer.body, answer.media_type);
}

Response read_and_respond(const Router& router, const httplib::Request& request, const httplib::ContentReader& read) {
  if (request.is_multipart_form_data()) {
    return refusal(Reason::kInvalid, "the request must be JSON");
  }
  Request whole = head_of(request);
  std::size_t size = 0;
  // A browser shows no answer until it has sent everything, so some excess is read and dropped.
  const bool is_complete = read([&](const char* bytes, std::size_t count) {
    size += count;
    if (size <= kLargestRequestBytes) {
      whole.body.append(bytes, count);
    }
    return size <= 4 * kLargestRequestBytes;
  });
  return size > kLargestRequestBytes ? refusal_of_size()
         : is_complete               ? router.respond(whole)
                                     : refusal(Reason::kInvalid, "the request was cut short");
}

}  // namespace

HttpServer::HttpServer(const Router& router, int port) : server_(make_bounded_server()) {
  server_->new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
  server_->set_tcp_nodelay(true);
  server_->set_default_headers({{"Content-Security-Policy", kPolicy},
                                {"X-Content-Type-Options", "nosniff"},
                                {"Cross-Origin-Resource-Policy", "same-origin"},
                                {"Cache-Control", "no-store"}});
  // This comes before any of the body is read.
  server_->set_pre_routing_handler([&router](const httplib::Request& request, httplib::Response& response) {
    const Request head = head_of(request);
    if (head.method == "POST" && !router.refuse(head)) {
      return Verdict::Unhandled;
    }
    send(router.respond(head), request, response);
    return Verdict::Handled;
  });
  server_->Post(".*", [&router](const httplib::Request& request, httplib::Response& response,
                                const httplib::ContentReader& read) {
    send(catching_failures([&] { return read_and_respond(router, request, read); }), request, response);
  });
  // For what the library refuses itself.
  server_->set_error_handler(
      httplib::Server::HandlerWithResponse([](const httplib::Request& request, httplib::Response& response) {
        if (response.body.empty()) {
          send(refusal(Reason::kInvalid, "the request is malformed"), request, response);
        }
        return Verdict::Handled;
      }));
  listen_on(port);
}

HttpServer::~HttpServer() = default;

void HttpServer::listen_on(int port) {
  // The library's own choice is SO_REUSEPORT, which would let a second server take some of the connections.
  server_->set_socket_options([this](int socket) {
    socket_ = socket;
    const int yes = 1;
    ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
  });
  port_ = port == 0 ? server_->bind_to_any_port(kAddress) : server_->bind_to_port(kAddress, port) ? port : -1;
  if (port_ < 0) {
    throw Error(fmt::format("cannot listen on port {} of {}: {}; choose another with --port", port, kAddress,
                            std::strerror(errno)));
  }
  // Its backlog is 5, and a connection beyond that waits for a second.
  ::listen(socket_, SOMAXCONN);
}

void HttpServer::serve() { server_->listen_after_bind(); }

}  // namespace parlance::studio
