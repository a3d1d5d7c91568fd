#pragma once

#include <memory>

#include "tools/studio/router.h"

namespace httplib {
class Server;
}  // namespace httplib

namespace parlance::studio {

/// Carries a router's requests and answers over HTTP, on 127.0.0.1 alone.
class HttpServer {
 public:
  /// Port 0 is any free one. Throws Error.
  HttpServer(const Router& router, int port);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  [[nodiscard]] int port() const { return port_; }

  /// Returns only if the listening socket fails.
  void serve();

 private:
  void listen_on(int port);

  std::unique_ptr<httplib::Server> server_;
  int socket_ = -1;
  int port_ = 0;
};

}  // namespace parlance::studio
