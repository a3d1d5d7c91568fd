#pragma once

#include <memory>

#include "runtime/transport/sockets/channels/channel.h"

namespace parlance::transport::sockets {

/// A channel on which messages may be received in any order, by the frames of frame.h.
template <typename Link>
class FramedChannel final : public Channel<Link> {
 public:
  /// `credit` is what the peer may have, from kFirstCredit to kLargestCredit.
  FramedChannel(Link link, Int credit);

  void send(Request& request) override;
  void receive(Request& request) override;
  bool write() override;
  bool read(Reading reading) override;

  [[nodiscard]] bool wants_to_read() const override {
    return !posted_.empty() || filling_ != nullptr || !accepted_.empty() || !offered_.empty();
  }

 private:
  using Channel<Link>::link_;
  using Channel<Link>::outgoing_;

  /// A longer message needs a second call to read, which is cheap beside its copying.
  static constexpr Int kLongestFirstRead = 64 << 10;
  static constexpr Int kInboxBytes = kHeaderBytes + kLongestFirstRead;

  /// Below this, copying a payload to or from beside its header costs less than a call with two buffers.
  static constexpr Int kLongestCopied = 4096;

  void begin_frame(Request& request);
  Int transmit(const Request& request, Int payload);
  void end_frame(Request& request);

  Int read_into_inbox(Reading reading);
  Int read_beside_header(const Request& expected, Reading reading);
  bool take_frames(Reading reading);
  void take_header(const Header& header);
  void take_message(const Header& header);
  void expect_payload(std::byte* target, Int size, Request* request);
  void note_payload(Int bytes);
  void accept(Request& request, Int offer);
  void repay(Int size);
  void check_size(const Request& receive, Int size_sent) const;
  [[noreturn]] void refuse_stream() const;

  Queue<Request> offered_;
  Header header_{};  ///< of the first outgoing frame
  Int written_ = 0;
  bool has_header_ = false;
  Int credit_ = kFirstCredit;
  Int offers_sent_ = 0;

  TagQueue<Request> posted_;
  Queue<Request> accepted_;
  EarlyMessages early_;
  Int offers_received_ = 0;
  Int credit_limit_;
  Int credit_of_peer_ = kFirstCredit;
  Int credit_owed_;
  Request credit_frame_{.frame = FrameKind::kCredit};
  bool is_credit_queued_ = false;

  // The payload that is arriving goes to one of these two.
  Request* filling_ = nullptr;
  Early* storing_ = nullptr;
  std::byte* target_ = nullptr;
  Int payload_left_ = 0;

  std::unique_ptr<std::byte[]> inbox_;  ///< read from the link, but not yet taken
  Int inbox_begin_ = 0;
  Int inbox_end_ = 0;
};

}  // namespace parlance::transport::sockets
