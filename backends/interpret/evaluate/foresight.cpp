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
    if (prefers_idle_) {
      buffers->choice.prefer_idle();
    }
  }
  return *buffers;
}

template <typename Choose>
void Foresight::place_each(Int processor, plan::Pending::Kind kind, plan::Timing timing, Int count, Choose choose) {
  if (!follows_buffers() || count <= 0) {
    return;
  }
  Buffers& buffers = buffers_of(processor);
  if (!timing.asynchronous) {
    choose(buffers);
    return;
  }
  buffers.pending.check_room_for(count);
  for (Int i = 0; i < count; ++i) {
    buffers.pending.post(kind, timing.name, 0);
    choose(buffers);
  }
}

void Foresight::place(Int processor, const plan::Message& message, bool sends) {
  const plan::Timing timing = plan::timing_of(message);
  place_each(
      processor, sends ? plan::Pending::kSend : plan::Pending::kReceive, timing, message.count,
      [&](Buffers& buffers) { buffers.choice.first(message.place, message.size, timing, buffers.pending.total()); });
}

void Foresight::place_barrier(Int processor, bool asynchronous, NameId name) {
  place_each(processor, plan::Pending::kCollective, {asynchronous, name}, 1, [](Buffers& /*buffers*/) {});
}

void Foresight::place_collective(Int processor, const plan::Message& message, std::optional<Int> out,
                                 std::optional<Int> in) {
  const plan::Timing timing = plan::timing_of(message);
  place_each(processor, plan::Pending::kCollective, timing, message.count, [&](Buffers& buffers) {
    if (out) {
      buffers.choice.first(message.place, *out, timing);
    }
    if (in) {
      buffers.choice.second(message.place, message.place, false, *in, timing);
    }
  });
}

void Foresight::place_reduction(Int processor, const plan::Reduction& reduction, bool contributes, Int result) {
  const plan::Timing timing{reduction.asynchronous, reduction.name};
  const Int size = values::multiply(reduction.input.count, plan::size_of(reduction.element));
  place_each(processor, plan::Pending::kCollective, timing, 1, [&](Buffers& buffers) {
    if (contributes) {
      buffers.choice.first(reduction.input.place, size, timing);
    } else if (reduction.asynchronous) {
      buffers.choice.for_identity(reduction.element, reduction.op, size);
    }
    buffers.choice.second(reduction.input.place, reduction.result.place, reduction.result_has_own_place, result,
                          timing);
  });
}

void Foresight::await(Int processor, NameId name) {
  if (Buffers& buffers = buffers_of(processor); buffers.pending.complete(name)) {
    buffers.choice.release(name);
  }
}

void Foresight::begin_open_loop(const plan::TaskSet& processors) {
  for (const Int processor : processors) {
    Buffers& buffers = buffers_of(processor);
    buffers.choice.begin_open_loop(buffers.pending.names());
  }
}

void Foresight::end_open_loop(const plan::TaskSet& processors) {
  for (const Int processor : processors) {
    buffers_of(processor).choice.end_open_loop();
  }
}

std::uint64_t Foresight::digest() const {
  std::uint64_t digest = 0;
  for (std::size_t processor = 0; prefers_idle_ && processor < buffers_.size(); ++processor) {
    digest += buffers_[processor] ? (2 * processor + 1) * buffers_[processor]->choice.digest() : 0;
  }
  return digest;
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
