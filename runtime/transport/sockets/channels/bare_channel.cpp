#include "runtime/transport/sockets/channels/bare_channel.h"

#include <algorithm>
#include <cstring>

#include "runtime/transport/sockets/shm/ring_link.h"
#include "runtime/transport/sockets/socket_link.h"

namespace parlance::transport::sockets {

template <typename Link>
void BareChannel<Link>::send(Request& request) {
  const bool is_first = outgoing_.empty();
  outgoing_.push(&request);
  if (is_first) {
    write();
  }
}

template <typename Link>
bool BareChannel<Link>::write() {
  bool has_moved = false;
  while (const Request* request = outgoing_.front()) {
    std::byte* data = request->data + written_;
    Int size = request->size - written_;
    pad(data, size);
    const Int bytes = link_.send(data, size);
    has_moved = has_moved || bytes > 0;
    if (bytes < size) {
      written_ += bytes;
      break;
    }
    written_ = 0;
    outgoing_.pop()->finish();
  }
  return has_moved;
}

template <typename Link>
void BareChannel<Link>::receive(Request& request) {
  if (early_bytes_ == 0) [[likely]] {
    posted_.push(&request);
    return;
  }
  std::byte* data = request.data;
  Int size = request.size;
  pad(data, size);
  while (size > 0 && early_bytes_ > 0) {
    const Int bytes = std::min({size, early_bytes_, room_ - early_start_});
    std::memcpy(data, early_.get() + early_start_, static_cast<std::size_t>(bytes));
    move_on(data, size, bytes);
    early_bytes_ -= bytes;
    // Starting again from the beginning keeps to pages that are resident.
    early_start_ = early_bytes_ == 0 ? 0 : (early_start_ + bytes) % room_;
  }
  if (size == 0) {
    request.finish();
  } else {
    filled_ = request.size - size;
    posted_.push(&request);
  }
}

template <typename Link>
bool BareChannel<Link>::read(Reading reading) {
  if (posted_.empty()) {
    return reading == Reading::kEverything && has_room() && read_early();
  }
  bool has_moved = false;
  while (const Request* request = posted_.front()) {
    std::byte* data = request->data + filled_;
    Int size = request->size - filled_;
    pad(data, size);
    const Int bytes = link_.receive(data, size, has_moved ? Reading::kWanted : reading);
    has_moved = has_moved || bytes > 0;
    if (bytes < size) {
      filled_ += bytes;
      break;
    }
    filled_ = 0;
    posted_.pop()->finish();
  }
  return has_moved;
}

template <typename Link>
bool BareChannel<Link>::read_early() {
  if (!early_) {
    early_ = std::make_unique_for_overwrite<std::byte[]>(static_cast<std::size_t>(room_));
  }
  const Int end = (early_start_ + early_bytes_) % room_;
  const Int bytes =
      link_.receive(early_.get() + end, std::min(room_ - early_bytes_, room_ - end), Reading::kEverything);
  early_bytes_ += bytes;
  return bytes > 0;
}

template class BareChannel<SocketLink>;
template class BareChannel<shm::RingLink>;

}  // namespace parlance::transport::sockets
