#include "runtime/transport/sockets/dialing.h"

#include <fcntl.h>
#include <netdb.h>
#include <netinet/tcp.h>

#include <thread>

#include "runtime/transport/sockets/asio.h"
//
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/local/stream_protocol.hpp>

#include "runtime/values/error.h"

namespace parlance::transport::sockets {
namespace {

using asio::ip::tcp;
using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

/// One for all calls, made after any fork.
asio::io_context& context_for_dialing() {
  static asio::io_context context(1);
  return context;
}

std::vector<Stream::endpoint> resolve(asio::io_context& context, const Address& address, Family family) {
  if (address.is_unix()) {
    return {asio::local::stream_protocol::endpoint('\0' + address.host.substr(1))};
  }
  tcp::resolver resolver(context);
  Failure failure;
  const std::string port = std::to_string(address.port);
  const auto flags = tcp::resolver::numeric_service;
  const auto results = family == Family::kTcp6 ? resolver.resolve(tcp::v6(), address.host, port, flags, failure)
                                               : resolver.resolve(address.host, port, flags, failure);
  if (failure || results.empty()) {
    throw Error("cannot find " + std::string(family == Family::kTcp6 ? "an IPv6" : "an") + " address for " +
                address.host + " (" + failure.message() + "); --coordinator can give the first host's address");
  }
  std::vector<Stream::endpoint> endpoints;
  for (const auto& result : results) {
    endpoints.emplace_back(result.endpoint());
  }
  return endpoints;
}

Failure open_at(Acceptor& acceptor, const Stream::endpoint& endpoint) {
  Failure failure;
  Failure ignored;
  std::ignore = acceptor.close(ignored);
  if (!acceptor.open(endpoint.protocol(), failure)) {
    std::ignore = acceptor.set_option(Acceptor::reuse_address(true), ignored);
    std::ignore = acceptor.set_option(asio::ip::v6_only(false), ignored);
    if (!acceptor.bind(endpoint, failure)) {
      std::ignore = acceptor.listen(Acceptor::max_listen_connections, failure);
    }
  }
  return failure;
}

/// Empty, with port 0, for a Unix socket.
Address local_address_of(int socket) {
  sockaddr_storage address{};
  socklen_t length = sizeof(address);
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  if (::getsockname(socket, reinterpret_cast<sockaddr*>(&address), &length) != 0 || address.ss_family == AF_UNIX ||
      ::getnameinfo(reinterpret_cast<sockaddr*>(&address), length, host.data(), host.size(), port.data(), port.size(),
                    NI_NUMERICHOST | NI_NUMERICSERV) != 0) {
    return {};
  }
  constexpr std::string_view kMappedFromIpv4 = "::ffff:";
  const std::string_view text = host.data();
  return {std::string(text.substr(text.starts_with(kMappedFromIpv4) ? kMappedFromIpv4.size() : 0)),
          std::stoll(port.data())};
}

/// One try at a connection and its handshake.
class Attempt {
 public:
  explicit Attempt(Clock::time_point deadline) : deadline_(deadline) {}

  /// False if the connection failed; `failure` then says why.
  bool make(const Stream::endpoint& endpoint, const Call& call, const std::string& secret) {
    std::string challenge(kChallengeBytes, '\0');
    std::string welcome(kWelcomeBytes, '\0');
    socket_.async_connect(endpoint, Note{failure_});
    if (!await() || !read(challenge)) {
      return false;
    }
    const std::string greeting = make_greeting(secret, challenge, call);
    asio::async_write(socket_, asio::buffer(greeting), Note{failure_});
    if (!await() || !read(welcome)) {
      return false;
    }
    is_welcome_ = welcome == make_welcome(secret, greeting);
    return true;
  }

  [[nodiscard]] const Failure& failure() const { return failure_; }
  [[nodiscard]] bool is_welcome() const { return is_welcome_; }
  Descriptor take_socket() { return adopt_socket(socket_.release()); }

 private:
  struct Note {
    Failure& outcome;
    void operator()(const Failure& failure, std::size_t /*bytes*/ = 0) const { outcome = failure; }
  };

  bool read(std::string& bytes) {
    asio::async_read(socket_, asio::buffer(bytes), Note{failure_});
    return await();
  }

  bool await() {
    context_.restart();
    context_.run_until(deadline_);
    if (!context_.stopped()) {
      socket_.close();
      context_.run();
      failure_ = asio::error::timed_out;
    }
    return !failure_;
  }

  asio::io_context& context_ = context_for_dialing();
  Stream::socket socket_{context_};
  Clock::time_point deadline_;
  Failure failure_;
  bool is_welcome_ = false;
};

}  // namespace

Listener listen_at(const Address& address, Family family) {
  asio::io_context context(1);
  Acceptor acceptor(context);
  Failure is_a_name;
  asio::ip::make_address(address.host, is_a_name);
  Failure failure = make_error_code(boost::system::errc::address_not_available);
  if (!is_a_name || address.is_unix() || address.host == "localhost") {
    for (const Stream::endpoint& endpoint : resolve(context, address, family)) {
      if (failure = open_at(acceptor, endpoint); failure != boost::system::errc::address_not_available) {
        break;
      }
    }
  }
  const bool is_loopback = address.host == "localhost" || address.host == "::1" || address.host.starts_with("127.");
  if (failure == boost::system::errc::address_not_available && !is_loopback) {
    const auto port = static_cast<std::uint16_t>(address.port);
    failure = open_at(acceptor, tcp::endpoint(tcp::v6(), port));
    failure = failure ? open_at(acceptor, tcp::endpoint(tcp::v4(), port)) : failure;
  }
  if (failure) {
    throw Error("cannot listen at " + address.text() + ": " + failure.message());
  }
  Descriptor socket(acceptor.release());
  ::fcntl(socket.get(), F_SETFD, FD_CLOEXEC);
  const Int port = local_address_of(socket.get()).port;
  return {std::move(socket), {address.host, port}};
}

Descriptor dial(const Address& address, const Call& call, const Settings& settings, Callee callee) {
  // Long enough for a lost packet or two, and short enough to get round to a host's other addresses.
  constexpr auto kLongestAttempt = 10s;
  const Clock::time_point deadline = Clock::now() + std::chrono::seconds(settings.join_seconds);
  const std::string who = "task " + std::to_string(call.callee) + " at " + address.text();
  const std::vector<Stream::endpoint> endpoints = resolve(context_for_dialing(), address, settings.family);
  for (Clock::duration pause = 2ms;; pause = std::min<Clock::duration>(2 * pause, 200ms)) {
    Failure failure;
    bool all_refuse = true;
    for (const Stream::endpoint& endpoint : endpoints) {
      Attempt attempt(std::min(deadline + 200ms, Clock::now() + kLongestAttempt));
      if (attempt.make(endpoint, call, settings.secret)) {
        if (!attempt.is_welcome()) {
          throw Error(who +
                      " does not share this task's secret; check PARLANCE_SECRET, and that nothing else listens there");
        }
        return attempt.take_socket();
      }
      failure = attempt.failure();
      all_refuse =
          all_refuse && (failure == asio::error::connection_refused || failure == asio::error::network_unreachable ||
                         failure == asio::error::host_unreachable);
    }
    if (all_refuse && callee == Callee::kListening) {
      throw Error("task " + std::to_string(call.caller) + " cannot reach " + who + ": " + failure.message() +
                  (call.purpose == Purpose::kControl
                       ? "; if the other hosts know the first by another name, give that with --coordinator"
                       : ""));
    }
    if (Clock::now() + pause > deadline) {
      throw Error("task " + std::to_string(call.caller) + " could not reach " + who + " within " +
                  std::to_string(settings.join_seconds) + " s (--join-time): " + failure.message());
    }
    std::this_thread::sleep_for(pause);
  }
}

std::string local_host_of(const Descriptor& socket) { return local_address_of(socket.get()).host; }

Descriptor adopt_socket(int number) {
  const int on = 1;
  ::fcntl(number, F_SETFD, FD_CLOEXEC);
  ::fcntl(number, F_SETFL, ::fcntl(number, F_GETFL) & ~O_NONBLOCK);
  // A Unix socket refuses this, and has no need of it.
  ::setsockopt(number, IPPROTO_TCP, TCP_NODELAY, &on, sizeof(on));
  return Descriptor(number);
}

}  // namespace parlance::transport::sockets
