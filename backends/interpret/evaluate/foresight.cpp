#include "backends/interpret/evaluate/foresight.h"

#include "runtime/values/arithmetic.h"

namespace parlance::interpret {

Foresight::Foresight(Int processors, bool follows_buffers, bool prefers_idle_buffers)
    : prefers_idle_(prefers_idle_buffers),
      quiet_from_(static_cast<std::size_t>(processors)),
      buffers_(follows_buffers ? quiet_from_.size() : 0) {}

Foresight::Buffers& Foresight::buffers_of(Int processor) {
  std::unique_ptr<Buffers>& buffers = buffers_[static_cast<std::size_t>(processor)];
  if (!buffers) {
    buffers = std::make_unique<Buffers>();
  }
  return *buffers;
}

void Foresight::place(Int processor, const plan::Message& message, bool sends) {
  if (message.count <= 0) {
    return;
  }
  plan::BufferChoice& buffers = buffers_of(processor).choice;
  if (!message.asynchronous) {
    buffers.for_blocking(message.place, message.size);
    return;
  }
  buffers.check_room_for(message.count);
  for (Int i = 0; i < message.count; ++i) {
    buffers.for_asynchronous(message.place, message.size, sends);
  }
}

void Foresight::place_barrier(Int /*processor*/, bool /*asynchronous*/, NameId /*name*/) {}

void Foresight::place_collective(Int processor, const plan::Message& message, std::optional<Int> out,
                                 std::optional<Int> in) {
  if (follows_buffers() && out) {
    buffers_of(processor).choice.for_blocking(message.place, *out);
  }
  if (follows_buffers() && in) {
    buffers_of(processor).choice.beside(message.place, message.place, false, *in);
  }
}

void Foresight::place_reduction(Int processor, const plan::Reduction& reduction, bool contributes, Int result) {
  if (follows_buffers()) {
    plan::BufferChoice& buffers = buffers_of(processor).choice;
    if (contributes) {
      buffers.for_blocking(reduction.input.place,
                           values::multiply(reduction.input.count, plan::size_of(reduction.element)));
    }
    buffers.beside(reduction.input.place, reduction.result.place, reduction.result_has_own_place, result);
  }
}

void Foresight::await(Int processor, NameId /*name*/) { buffers_of(processor).choice.release_pending(); }
void Foresight::begin_open_loop(const plan::TaskSet& /*processors*/) {}
void Foresight::end_open_loop(const plan::TaskSet& /*processors*/) {}
std::uint64_t Foresight::digest() const { return 0; }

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
