#pragma once

#include "runtime/transport/sockets/channels/request.h"

namespace parlance::transport::sockets {

/// A task's messages to itself, which are copied and touch no socket. As on a channel, a send is finished early only
/// while there is credit for keeping its bytes.
class OwnMail {
 public:
  explicit OwnMail(std::int32_t rank) : rank_(rank) {}

  // These throw SizesDiffer.
  void send(Request& request);
  void receive(Request& request);

 private:
  void fill(Request& receive, const std::byte* bytes, Int size) const;

  std::int32_t rank_;
  Int credit_ = kLargestCredit;
  Int offers_ = 0;
  TagQueue<Request> posted_;
  Queue<Request> offered_;
  EarlyMessages early_;
};

}  // namespace parlance::transport::sockets
