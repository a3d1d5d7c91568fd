#include "runtime/transport/sockets/channels/framed_channel.h"

#include <algorithm>
#include <cstring>

#include "runtime/transport/sockets/shm/ring_link.h"
#include "runtime/transport/sockets/socket_link.h"
#include "runtime/values/error.h"

namespace parlance::transport::sockets {
namespace {

void copy_bytes(void* to, const void* from, Int bytes) {
  if (bytes > 0) {
    std::memcpy(to, from, static_cast<std::size_t>(bytes));
  }
}

}  // namespace

template <typename Link>
FramedChannel<Link>::FramedChannel(Link link, Int credit)
    : Channel<Link>(std::move(link)),
      credit_limit_(credit),
      credit_owed_(credit - kFirstCredit),
      inbox_(std::make_unique_for_overwrite<std::byte[]>(kInboxBytes)) {}

template <typename Link>
void FramedChannel<Link>::refuse_stream() const {
  throw Error("the header of a message from task " + std::to_string(link_.peer()) +
              " is damaged, so nothing more on that connection can be trusted");
}

template <typename Link>
void FramedChannel<Link>::check_size(const Request& receive, Int size_sent) const {
  if (receive.size != size_sent) [[unlikely]] {
    throw SizesDiffer{&receive, link_.peer(), size_sent};
  }
}

// ---- Writing

template <typename Link>
void FramedChannel<Link>::send(Request& request) {
  const bool is_first = outgoing_.empty();
  request.frame = FrameKind::kMessage;
  outgoing_.push(&request);
  if (is_first) {
    write();
  }
}

template <typename Link>
bool FramedChannel<Link>::write() {
  bool has_moved = false;
  while (Request* request = outgoing_.front()) {
    if (!has_header_) {
      begin_frame(*request);
    }
    const Int payload = request->frame == FrameKind::kMessage || request->frame == FrameKind::kBody ? request->size : 0;
    const Int bytes = transmit(*request, payload);
    written_ += bytes;
    has_moved = has_moved || bytes > 0;
    if (written_ < kHeaderBytes + payload) {
      break;
    }
    end_frame(*outgoing_.pop());
  }
  return has_moved;
}

// Only now is a message judged against the credit, so that what was returned while it queued counts.
template <typename Link>
void FramedChannel<Link>::begin_frame(Request& request) {
  if (request.frame == FrameKind::kMessage) {
    const Int needed = credit_for(request.size);
    while (needed > credit_ && needed <= kLargestCredit && read(Reading::kEverything)) {
    }
    if (needed <= credit_) [[likely]] {
      credit_ -= needed;
    } else {
      request.frame = FrameKind::kOffer;
      request.offer = ++offers_sent_;
    }
  }
  header_ = {request.frame, request.frame == FrameKind::kAccept ? request.offer : request.size, request.tag,
             credit_owed_};
  credit_of_peer_ += std::exchange(credit_owed_, 0);
  has_header_ = true;
}

template <typename Link>
Int FramedChannel<Link>::transmit(const Request& request, Int payload) {
  if (written_ >= kHeaderBytes) {
    return link_.send(request.data + (written_ - kHeaderBytes), payload - (written_ - kHeaderBytes));
  }
  if (payload > kLongestCopied) {
    return link_.send(reinterpret_cast<std::byte*>(&header_) + written_, kHeaderBytes - written_, request.data,
                      payload);
  }
  std::array<std::byte, kHeaderBytes + kLongestCopied> frame;
  copy_bytes(frame.data(), &header_, kHeaderBytes);
  copy_bytes(frame.data() + kHeaderBytes, request.data, payload);
  return link_.send(frame.data() + written_, kHeaderBytes + payload - written_);
}

template <typename Link>
void FramedChannel<Link>::end_frame(Request& request) {
  has_header_ = false;
  written_ = 0;
  switch (request.frame) {
    case FrameKind::kMessage:
    case FrameKind::kBody: request.finish(); break;
    case FrameKind::kOffer: offered_.push(&request); break;
    case FrameKind::kAccept: accepted_.push(&request); break;
    case FrameKind::kCredit: is_credit_queued_ = false; break;
  }
}

// ---- Reading. Nothing here writes, apart from `receive`: it only queues frames.

template <typename Link>
void FramedChannel<Link>::receive(Request& request) {
  const Early::Owner early(early_.take(request.tag));
  if (!early) [[likely]] {
    posted_.push(&request);
    if (inbox_begin_ != inbox_end_) {
      take_frames(Reading::kWanted);
    }
  } else if (check_size(request, early->size); early->offer != 0) {
    accept(request, early->offer);
  } else {
    const Int left = early.get() == storing_ ? payload_left_ : 0;
    copy_bytes(request.data, early->bytes(), request.size - left);
    repay(request.size);
    if (left == 0) {
      request.finish();
    } else {
      storing_ = nullptr;
      expect_payload(request.data + (request.size - left), left, &request);
    }
  }
  if (this->wants_to_write() && !has_header_) {
    write();
  }
}

template <typename Link>
bool FramedChannel<Link>::read(Reading reading) {
  const bool has_taken = inbox_begin_ != inbox_end_ && take_frames(reading);
  if (has_taken || (reading != Reading::kEverything && !wants_to_read())) {
    return has_taken;
  }
  if (payload_left_ > kLongestCopied) {
    const Int bytes = link_.receive(target_, payload_left_, reading);
    note_payload(bytes);
    return bytes > 0;
  }
  const Request* expected =
      payload_left_ == 0 && inbox_begin_ == inbox_end_ && accepted_.empty() ? posted_.front() : nullptr;
  const bool is_long = expected != nullptr && expected->size > kLongestCopied;
  if ((is_long ? read_beside_header(*expected, reading) : read_into_inbox(reading)) == 0) {
    return false;
  }
  take_frames(reading);
  return true;
}

template <typename Link>
Int FramedChannel<Link>::read_into_inbox(Reading reading) {
  // Less than a header is left.
  const Int kept = inbox_end_ - inbox_begin_;
  if (kept > 0) {
    std::memmove(inbox_.get(), inbox_.get() + inbox_begin_, static_cast<std::size_t>(kept));
  }
  inbox_begin_ = 0;
  inbox_end_ = kept;
  const Int bytes = link_.receive(inbox_.get() + kept, kInboxBytes - kept, reading);
  inbox_end_ += bytes;
  return bytes;
}

// Bets that the next frame is the expected message. If not, the buffer has only been borrowed: its message is yet to
// overwrite it.
template <typename Link>
Int FramedChannel<Link>::read_beside_header(const Request& expected, Reading reading) {
  const Int bytes =
      link_.receive(inbox_.get(), kHeaderBytes, expected.data, std::min(expected.size, kLongestFirstRead), reading);
  inbox_begin_ = 0;
  inbox_end_ = bytes;
  if (bytes > kHeaderBytes) {
    Header header;
    copy_bytes(&header, inbox_.get(), kHeaderBytes);
    if (header.kind() == FrameKind::kMessage && header.tag() == expected.tag) {
      inbox_end_ = 0;
      take_header(header);
      note_payload(bytes - kHeaderBytes);
    } else {
      copy_bytes(inbox_.get() + kHeaderBytes, expected.data, bytes - kHeaderBytes);
    }
  }
  return bytes;
}

/// Leaves the inbox with less than a header, unless nothing more is wanted. Returns whether it took anything.
template <typename Link>
bool FramedChannel<Link>::take_frames(Reading reading) {
  const Int start = inbox_begin_;
  while (true) {
    if (payload_left_ > 0) {
      const Int bytes = std::min(payload_left_, inbox_end_ - inbox_begin_);
      copy_bytes(target_, inbox_.get() + inbox_begin_, bytes);
      inbox_begin_ += bytes;
      note_payload(bytes);
    }
    if (inbox_end_ - inbox_begin_ < kHeaderBytes || (reading != Reading::kEverything && !wants_to_read())) {
      return inbox_begin_ != start;
    }
    Header header;
    copy_bytes(&header, inbox_.get() + inbox_begin_, kHeaderBytes);
    inbox_begin_ += kHeaderBytes;
    take_header(header);
  }
}

template <typename Link>
void FramedChannel<Link>::take_header(const Header& header) {
  credit_ += header.credit();
  if (!header.is_intact() || header.kind() > FrameKind::kCredit || credit_ > kLargestCredit) [[unlikely]] {
    refuse_stream();
  }
  if (header.kind() == FrameKind::kMessage || header.kind() == FrameKind::kOffer) [[likely]] {
    take_message(header);
  } else if (header.kind() == FrameKind::kAccept) {
    Request* const send = offered_.take_first([&](const Request& offered) { return offered.offer == header.size(); });
    if (send == nullptr) {
      refuse_stream();
    }
    send->frame = FrameKind::kBody;
    outgoing_.push(send);
  } else if (header.kind() == FrameKind::kBody) {
    Request* const receive = accepted_.pop();
    if (receive == nullptr || receive->size != header.size()) {
      refuse_stream();
    }
    expect_payload(receive->data, receive->size, receive);
  }
}

template <typename Link>
void FramedChannel<Link>::take_message(const Header& header) {
  const Int offer = header.kind() == FrameKind::kOffer ? ++offers_received_ : 0;
  if (offer == 0) {
    credit_of_peer_ -= credit_for(header.size());
  }
  if (credit_of_peer_ < 0) [[unlikely]] {
    refuse_stream();
  }
  if (Request* const receive = posted_.take(header.tag())) [[likely]] {
    check_size(*receive, header.size());
    if (offer != 0) {
      accept(*receive, offer);
    } else {
      repay(header.size());
      expect_payload(receive->data, receive->size, receive);
    }
    return;
  }
  Early* const early = Early::make(header.tag(), header.size(), offer);
  early_.push(early);
  if (offer == 0) {
    storing_ = early;
    expect_payload(early->bytes(), early->size, nullptr);
  }
}

template <typename Link>
void FramedChannel<Link>::expect_payload(std::byte* target, Int size, Request* request) {
  target_ = target;
  payload_left_ = size;
  filling_ = request;
  note_payload(0);
}

template <typename Link>
void FramedChannel<Link>::note_payload(Int bytes) {
  target_ += bytes;
  payload_left_ -= bytes;
  if (payload_left_ == 0) {
    if (filling_ != nullptr) {
      filling_->finish();
    }
    filling_ = nullptr;
    storing_ = nullptr;
  }
}

template <typename Link>
void FramedChannel<Link>::accept(Request& request, Int offer) {
  request.frame = FrameKind::kAccept;
  request.offer = offer;
  outgoing_.push(&request);
}

template <typename Link>
void FramedChannel<Link>::repay(Int size) {
  credit_owed_ += credit_for(size);
  if (credit_owed_ >= credit_limit_ / 2 && !is_credit_queued_) [[unlikely]] {
    is_credit_queued_ = true;
    outgoing_.push(&credit_frame_);
  }
}

template class FramedChannel<SocketLink>;
template class FramedChannel<shm::RingLink>;

}  // namespace parlance::transport::sockets
