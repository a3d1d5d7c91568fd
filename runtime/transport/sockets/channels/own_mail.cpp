#include "runtime/transport/sockets/channels/own_mail.h"

#include <cstring>

namespace parlance::transport::sockets {

void OwnMail::fill(Request& receive, const std::byte* bytes, Int size) const {
  if (receive.size != size) {
    throw SizesDiffer{&receive, rank_, size};
  }
  std::memmove(receive.data, bytes, static_cast<std::size_t>(size));
  receive.finish();
}

void OwnMail::send(Request& request) {
  if (Request* const receive = posted_.take(request.tag)) {
    fill(*receive, request.data, request.size);
    request.finish();
    return;
  }
  request.offer = credit_for(request.size) <= credit_ ? 0 : ++offers_;
  Early* const early = Early::make(request.tag, request.size, request.offer);
  early_.push(early);
  if (request.offer != 0) {
    offered_.push(&request);
    return;
  }
  credit_ -= credit_for(request.size);
  std::memcpy(early->bytes(), request.data, static_cast<std::size_t>(request.size));
  request.finish();
}

void OwnMail::receive(Request& request) {
  const Early::Owner early(early_.take(request.tag));
  if (!early) {
    posted_.push(&request);
  } else if (early->offer == 0) {
    fill(request, early->bytes(), early->size);
    credit_ += credit_for(early->size);
  } else {
    Request* const send = offered_.take_first([&](const Request& offered) { return offered.offer == early->offer; });
    fill(request, send->data, send->size);
    send->finish();
  }
}

}  // namespace parlance::transport::sockets
