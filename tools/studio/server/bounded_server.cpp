#include "tools/studio/server/bounded_server.h"

#include <httplib.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "support/descriptor.h"

namespace parlance::studio {
namespace {

#ifdef PARLANCE_HTTPLIB_TAKES_STREAMS

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Cookies of other servers on this host come along too.
constexpr std::size_t kLargestHeadBytes = std::size_t{256} << 10;
constexpr auto kPatience = 10s;

class Connection final : public httplib::Stream {
 public:
  explicit Connection(int socket) : socket_(socket) {}

  /// The handler bounds what follows.
  void end_head() { is_in_head_ = false; }

  /// Closing with bytes unread would reset the connection, and could take the answer with it.
  void linger() {
    ::shutdown(socket(), SHUT_WR);
    const Clock::time_point deadline = Clock::now() + 1s;
    for (std::size_t dropped = 0; dropped < kLargestHeadBytes && fill(deadline);) {
      dropped += unread_.size();
    }
  }

  ssize_t read(char* bytes, std::size_t size) override {
    if (is_in_head_ && head_bytes_ > kLargestHeadBytes) {
      return -1;
    }
    if (unread_.empty() && !fill(is_in_head_ ? start_ + kPatience : Clock::now() + kPatience)) {
      return has_ended_ ? 0 : -1;
    }
    const std::size_t count = unread_.copy(bytes, size);
    unread_.remove_prefix(count);
    head_bytes_ += count;
    return static_cast<ssize_t>(count);
  }

  ssize_t write(const char* bytes, std::size_t size) override {
    return is_writable() ? ::send(socket(), bytes, size, MSG_NOSIGNAL | MSG_DONTWAIT) : -1;
  }

  [[nodiscard]] bool is_readable() const override {
    return !unread_.empty() || await(POLLIN, Clock::now() + kPatience);
  }
  [[nodiscard]] bool is_writable() const override { return await(POLLOUT, Clock::now() + kPatience); }
  [[nodiscard]] int socket() const override { return socket_.get(); }

  // No route asks.
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}

 private:
  [[nodiscard]] bool await(short event, Clock::time_point deadline) const {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    pollfd watched{socket(), event, 0};
    return left > 0 && ::poll(&watched, 1, static_cast<int>(left)) > 0;
  }

  bool fill(Clock::time_point deadline) {
    const ssize_t count = await(POLLIN, deadline) ? ::recv(socket(), block_.data(), block_.size(), 0) : -1;
    has_ended_ = count == 0;
    unread_ = {block_.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
    return count > 0;
  }

  support::Descriptor socket_;
  Clock::time_point start_ = Clock::now();
  std::array<char, 16384> block_{};
  std::string_view unread_;
  std::size_t head_bytes_ = 0;
  bool is_in_head_ = true;
  bool has_ended_ = false;
};

class BoundedServer final : public httplib::Server {
  bool process_and_close_socket(int socket) override {
    Connection connection(socket);
    bool is_closed = false;
    const bool succeeded =
        process_request(connection, true, is_closed, [&](httplib::Request& /*request*/) { connection.end_head(); });
    connection.linger();
    return succeeded;
  }
};

#else

using BoundedServer = httplib::Server;

#endif

}  // namespace

std::unique_ptr<httplib::Server> make_bounded_server() {
  auto server = std::make_unique<BoundedServer>();
  server->set_keep_alive_max_count(1);
  return server;
}

}  // namespace parlance::studio
