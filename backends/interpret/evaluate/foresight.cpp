#include "backends/interpret/evaluate/foresight.h"

namespace parlance::interpret {

Foresight::Foresight(Int processors, bool follows_buffers)
    : quiet_from_(static_cast<std::size_t>(processors)), buffers_(follows_buffers ? quiet_from_.size() : 0) {}

plan::BufferChoice& Foresight::buffers_of(Int processor) {
  std::unique_ptr<Buffers>& buffers = buffers_[static_cast<std::size_t>(processor)];
  if (!buffers) {
    buffers = std::make_unique<Buffers>();
  }
  return buffers->choice;
}

void Foresight::place(Int processor, const plan::Message& message) {
  if (message.count <= 0) {
    return;
  }
  plan::BufferChoice& buffers = buffers_of(processor);
  if (!message.asynchronous) {
    buffers.for_blocking(message.place, message.size);
    return;
  }
  buffers.check_room_for(message.count);
  for (Int i = 0; i < message.count; ++i) {
    buffers.for_asynchronous(message.place, message.size, true);
  }
}

Int Foresight::buffer_bytes(Int processor, Int number) const {
  const Buffers* const buffers = buffers_[static_cast<std::size_t>(processor)].get();
  if (buffers == nullptr) {
    return 0;
  }
  if (number != plan::kAllBuffers) {
    const plan::Needs::Buffer* const buffer = buffers->needs.find_buffer(number);
    return buffer != nullptr ? buffer->bytes : 0;
  }
  return buffers->needs.total_bytes() - buffers->needs.unique_bytes;
}

}  // namespace parlance::interpret
