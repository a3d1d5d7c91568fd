#pragma once

#include <functional>
#include <memory>
#include <string>

#include "runtime/transport/sockets/dialing.h"

namespace parlance::transport::sockets {

/// A thread that answers calls and carries control messages, so that a lost peer is noticed whatever the task is doing.
/// It sleeps while there are none. Handlers run on that thread; the methods may be called on any.
class Switchboard {
 public:
  using LineId = std::size_t;

  struct LineHandlers {
    std::function<void(LineId line, std::string_view message)> on_message;  ///< may throw Error, which closes the line
    std::function<void(LineId line, const std::string& why)> on_close;
  };

  using CallHandler = std::function<void(const Call& call, Descriptor socket)>;

  /// `on_call` gets the callers that prove the secret. All others are dropped.
  Switchboard(const Settings& settings, CallHandler on_call);
  ~Switchboard();

  void answer(Listener listener);

  // These two wait for the switchboard's thread, so it must not call them.
  void stop_answering();
  void drop_strangers();

  /// Reads messages from a connection until it closes, or its host is silent for the keep-alive time.
  LineId attach(Descriptor socket, LineHandlers handlers);

  /// The message is shared because an answer is often the same for all tasks.
  void send(LineId line, std::shared_ptr<const std::string> message);

  void run_there(std::function<void()> work);

 private:
  class Room;
  std::unique_ptr<Room> room_;
};

}  // namespace parlance::transport::sockets
