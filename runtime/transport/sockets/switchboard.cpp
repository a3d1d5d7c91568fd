#include "runtime/transport/sockets/switchboard.h"

#include <netinet/tcp.h>

#include <atomic>
#include <csignal>
#include <deque>
#include <future>
#include <list>
#include <map>
#include <thread>

#include "runtime/transport/sockets/asio.h"
//
#include <boost/asio/dispatch.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/steady_timer.hpp>

#include "runtime/execute/ending.h"
#include "runtime/values/error.h"

namespace parlance::transport::sockets {
namespace {

using namespace std::chrono_literals;

/// Asio does not look at the protocol of a socket that exists already.
const Stream kAnyStream(AF_UNSPEC, 0);

/// The kernel probes and answers by itself, so a task that is busy or stopped is not taken for lost.
void keep_alive(int socket, Int seconds) {
  const auto set = [&](int level, int name, Int value) {
    const auto narrow = static_cast<int>(value);
    ::setsockopt(socket, level, name, &narrow, sizeof(narrow));
  };
  set(SOL_SOCKET, SO_KEEPALIVE, 1);
  set(IPPROTO_TCP, TCP_KEEPIDLE, std::max<Int>(1, seconds / 4));
  set(IPPROTO_TCP, TCP_KEEPINTVL, 1);
  // Just short of the probe that is to find the time up.
  set(IPPROTO_TCP, TCP_USER_TIMEOUT, seconds * 1000 - 100);
}

/// Messages, each after its length.
class Line {
 public:
  Line(Stream::socket socket, Switchboard::LineId id, Switchboard::LineHandlers handlers)
      : socket_(std::move(socket)), id_(id), handlers_(std::move(handlers)) {}

  void read_length() {
    asio::async_read(socket_, asio::buffer(&incoming_length_, sizeof(incoming_length_)),
                     [this](const Failure& failure, std::size_t) { failure ? close(failure) : read_message(); });
  }

  void send(std::shared_ptr<const std::string> message) {
    outgoing_.push_back(std::move(message));
    if (outgoing_.size() == 1) {
      write_next();
    }
  }

 private:
  // Memory grows as bytes arrive, not as the length promises.
  void read_message() {
    constexpr std::uint64_t kLargestStep = 1 << 20;
    const std::size_t start = incoming_.size();
    incoming_.resize(start + std::min(incoming_length_ - start, kLargestStep));
    asio::async_read(socket_, asio::buffer(incoming_) + start, [this](const Failure& failure, std::size_t) {
      if (failure) {
        close(failure);
      } else {
        incoming_.size() < incoming_length_ ? read_message() : deliver();
      }
    });
  }

  void deliver() {
    try {
      handlers_.on_message(id_, std::exchange(incoming_, {}));
      read_length();
    } catch (const Error& error) {
      close(error.what());
    }
  }

  void write_next() {
    outgoing_length_ = outgoing_.front()->size();
    const std::array<asio::const_buffer, 2> parts{asio::buffer(&outgoing_length_, sizeof(outgoing_length_)),
                                                  asio::buffer(*outgoing_.front())};
    // The reading side reports a failure, after any last message.
    asio::async_write(socket_, parts, [this](const Failure& failure, std::size_t) {
      outgoing_.pop_front();
      if (!failure && !outgoing_.empty()) {
        write_next();
      }
    });
  }

  void close(const Failure& failure) {
    const bool has_ended = failure == asio::error::eof || failure == asio::error::connection_reset;
    close(has_ended                           ? "its process has ended"
          : failure == asio::error::timed_out ? "no answer within the keep-alive time"
                                              : failure.message());
  }

  void close(const std::string& why) {
    Failure ignored;
    std::ignore = socket_.close(ignored);
    handlers_.on_close(id_, why);
  }

  Stream::socket socket_;
  Switchboard::LineId id_;
  Switchboard::LineHandlers handlers_;
  std::uint64_t incoming_length_ = 0;
  std::uint64_t outgoing_length_ = 0;
  std::string incoming_;
  std::deque<std::shared_ptr<const std::string>> outgoing_;
};

/// A caller that has yet to prove the secret.
struct Stranger {
  Stream::socket socket;
  std::string challenge = random_bytes(kChallengeBytes);
  std::string greeting = std::string(kGreetingBytes, '\0');
};

/// So few bytes always fit a new connection.
bool write_at_once(Stream::socket& socket, const std::string& bytes) {
  return ::send(socket.native_handle(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL) ==
         static_cast<ssize_t>(bytes.size());
}

}  // namespace

class Switchboard::Room {
 public:
  Room(const Settings& settings, CallHandler on_call) : settings_(settings), on_call_(std::move(on_call)) {
    // The thread inherits this mask, so a signal's handler never holds it up.
    sigset_t all;
    sigset_t earlier;
    ::sigfillset(&all);
    ::pthread_sigmask(SIG_SETMASK, &all, &earlier);
    thread_ = std::thread([this] { serve(); });
    ::pthread_sigmask(SIG_SETMASK, &earlier, nullptr);
  }

  ~Room() {
    context_.stop();
    thread_.join();
  }

  template <typename Work>
  void run_there(Work work) {
    asio::dispatch(context_, std::move(work));
  }

  void run_and_wait(void (Room::*work)()) {
    const auto done = std::make_shared<std::promise<void>>();
    run_there([this, work, done] {
      (this->*work)();
      done->set_value();
    });
    done->get_future().wait();
  }

  LineId new_line_id() { return next_line_++; }

  void attach(LineId id, Descriptor socket, LineHandlers&& handlers) {
    keep_alive(socket.get(), settings_.keep_alive_seconds);
    lines_.try_emplace(id, Stream::socket(context_, kAnyStream, socket.release()), id, std::move(handlers))
        .first->second.read_length();
  }

  void send(LineId id, std::shared_ptr<const std::string> message) { lines_.at(id).send(std::move(message)); }
  void answer(Descriptor socket) { accept(acceptors_.emplace_back(context_, kAnyStream, socket.release())); }

  void stop_answering() {
    for (Acceptor& acceptor : acceptors_) {
      acceptor.close();
    }
    drop_strangers();
  }

  void drop_strangers() {
    while (!strangers_.empty()) {
      drop_oldest_stranger();
    }
  }

 private:
  void serve() {
    try {
      context_.run();
    } catch (const std::exception& error) {
      execute::Ending::stop_because(std::string("the control traffic failed: ") + error.what());
    }
  }

  void accept(Acceptor& acceptor) {
    acceptor.async_accept([this, &acceptor](const Failure& failure, Stream::socket socket) {
      if (!acceptor.is_open()) {
        return;
      }
      if (!failure) {
        challenge(std::make_shared<Stranger>(Stranger{std::move(socket)}));
        accept(acceptor);
      } else if (!strangers_.empty()) {
        // Most likely they hold the descriptors.
        drop_oldest_stranger();
        accept(acceptor);
      } else {
        auto pause = std::make_shared<asio::steady_timer>(context_, 20ms);
        pause->async_wait([this, &acceptor, pause](const Failure&) { accept(acceptor); });
      }
    });
  }

  void challenge(const std::shared_ptr<Stranger>& stranger) {
    // A task that is dropped with the crowd calls again.
    constexpr std::size_t kMostStrangers = 128;
    if (!write_at_once(stranger->socket, stranger->challenge)) {
      return;
    }
    if (strangers_.size() == kMostStrangers) {
      drop_oldest_stranger();
    }
    strangers_.push_back(stranger);
    asio::async_read(stranger->socket, asio::buffer(stranger->greeting),
                     [this, stranger](const Failure& failure, std::size_t) {
                       if (strangers_.remove(stranger) == 1 && !failure) {
                         judge(*stranger);
                       }
                     });
  }

  void judge(Stranger& stranger) {
    const std::optional<Call> call = read_greeting(settings_.secret, stranger.challenge, stranger.greeting);
    if (!call || call->callee != settings_.rank) {
      // Tells a task with the wrong secret not to try again.
      write_at_once(stranger.socket, std::string(kWelcomeBytes, '\0'));
    } else if (write_at_once(stranger.socket, make_welcome(settings_.secret, stranger.greeting))) {
      on_call_(*call, adopt_socket(stranger.socket.release()));
    }
  }

  void drop_oldest_stranger() {
    strangers_.front()->socket.close();
    strangers_.pop_front();
  }

  const Settings& settings_;
  CallHandler on_call_;
  asio::io_context context_{1};
  asio::executor_work_guard<asio::io_context::executor_type> work_{context_.get_executor()};
  std::atomic<LineId> next_line_ = 0;
  std::map<LineId, Line> lines_;
  std::list<Acceptor> acceptors_;
  std::list<std::shared_ptr<Stranger>> strangers_;
  std::thread thread_;
};

Switchboard::Switchboard(const Settings& settings, CallHandler on_call)
    : room_(std::make_unique<Room>(settings, std::move(on_call))) {}

Switchboard::~Switchboard() = default;

void Switchboard::answer(Listener listener) {
  room_->run_there([this, socket = std::move(listener.socket)]() mutable { room_->answer(std::move(socket)); });
}

void Switchboard::stop_answering() { room_->run_and_wait(&Room::stop_answering); }
void Switchboard::drop_strangers() { room_->run_and_wait(&Room::drop_strangers); }

Switchboard::LineId Switchboard::attach(Descriptor socket, LineHandlers handlers) {
  const LineId id = room_->new_line_id();
  room_->run_there([this, id, socket = std::move(socket), handlers = std::move(handlers)]() mutable {
    room_->attach(id, std::move(socket), std::move(handlers));
  });
  return id;
}

void Switchboard::send(LineId line, std::shared_ptr<const std::string> message) {
  room_->run_there([this, line, message = std::move(message)] { room_->send(line, message); });
}

void Switchboard::run_there(std::function<void()> work) { room_->run_there(std::move(work)); }

}  // namespace parlance::transport::sockets
