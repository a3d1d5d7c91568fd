#pragma once

#include <memory>

#include "runtime/transport/sockets/channels/channel.h"

namespace parlance::transport::sockets {

/// A channel whose ends are known to post the same messages in the same order (sequences.h). It carries nothing but
/// their bytes, as hand-written code would, and one byte for an empty message.
template <typename Link>
class BareChannel final : public Channel<Link> {
 public:
  /// Holds at most `room` bytes that have come before their receive.
  BareChannel(Link link, Int room) : Channel<Link>(std::move(link)), room_(room) {}

  void send(Request& request) override;
  void receive(Request& request) override;
  bool write() override;
  bool read(Reading reading) override;
  [[nodiscard]] bool wants_to_read() const override { return !posted_.empty(); }
  [[nodiscard]] bool has_room() const override { return early_bytes_ < room_; }

  // Short cuts for a blocking operation. They move `data` and `size` on, and return whether it is done; if not, the
  // rest is posted as a message.
  bool send_at_once(std::byte*& data, Int& size) {
    if (this->wants_to_write()) {
      return false;
    }
    pad(data, size);
    return move_on(data, size, link_.send(data, size));
  }

  /// Gives up after so many tries in a row that get nothing.
  bool receive_at_once(std::byte*& data, Int& size, Reading reading, int tries) {
    if (wants_to_read() || early_bytes_ > 0) {
      return false;
    }
    pad(data, size);
    for (int left = tries; left > 0;) {
      const Int bytes = link_.receive(data, size, reading);
      if (move_on(data, size, bytes)) {
        return true;
      }
      left = bytes > 0 ? tries : left - 1;
    }
    return false;
  }

 private:
  using Channel<Link>::link_;
  using Channel<Link>::outgoing_;

  void pad(std::byte*& data, Int& size) {
    if (size == 0) {
      data = &padding_;
      size = 1;
    }
  }

  static bool move_on(std::byte*& data, Int& size, Int bytes) {
    data += bytes;
    size -= bytes;
    return size == 0;
  }

  bool read_early();

  Int written_ = 0;  ///< of the first outgoing request
  Queue<Request> posted_;
  Int filled_ = 0;  ///< of the first posted request
  std::byte padding_{};

  // A ring, which is empty while a receive is posted.
  Int room_;
  std::unique_ptr<std::byte[]> early_;
  Int early_start_ = 0;
  Int early_bytes_ = 0;
};

}  // namespace parlance::transport::sockets
