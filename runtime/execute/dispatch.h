#pragma once

// The loop that the clock sees. A transport instantiates it with a `Wire` whose calls are inlined:
//
//   send(message), receive(message), post_send(message, slot), post_receive(message, slot)
//       for a size that fits an int; `slot` is idle, and below Needs::most_pending
//   transfer(instruction, slot)   any size; returns how many bytes a blocking receive got
//   wait(count)                   completes all that is pending, which lies in slots 0..count-1; some may be idle
//   wait_and_measure(count)       the same; returns the bytes that each receive got, by slot
//   wait_for(slots)               completes those slots only, which are a span of std::uint32_t
//   wait_for_and_measure(slots)   the same; returns the bytes that each receive got, in the order of `slots`
//   collective(ready)
//   repeat_collective(ready, count)   optional: the same so many times, if the Wire has a tighter loop
//   post_collective(ready, slot)  `ready` stays where it is until it is awaited, and is pending only once at a time

#include <iterator>

#include "runtime/execute/processor.h"

namespace parlance::execute {

template <typename Wire>
void transfer_with_care(Wire& wire, Processor& processor, const Instruction& instruction) {
  processor.prepare_bytes(instruction.message.bytes(), instruction.handling, instruction.sends);
  const std::size_t slot = instruction.asynchronous ? processor.add_pending_with_care(instruction) : 0;
  const Int size = wire.transfer(instruction, slot);
  if (instruction.sends) {
    processor.count_sent(instruction.message);
  } else if (!instruction.asynchronous) {
    processor.check_size(instruction, size);
    processor.accept(instruction);
  }
}

template <typename Wire>
void wait_for_all(Wire& wire, Processor& processor) {
  const std::span<const Instruction> pending = processor.pending();
  if (processor.checks_sizes()) [[unlikely]] {
    const std::vector<Int> sizes = wire.wait_and_measure(pending.size());
    for (std::size_t slot = 0; slot < pending.size(); ++slot) {
      processor.check_size(pending[slot], sizes[slot]);
    }
  } else {
    wire.wait(pending.size());
  }
}

template <typename Wire>
void await_with_care(Wire& wire, Processor& processor, NameId name) {
  if (name == kUnnamed) {
    wait_for_all(wire, processor);
    processor.accept_all_names();
    return;
  }
  const std::span<const std::uint32_t> slots = processor.slots_of(name);
  if (processor.checks_sizes()) [[unlikely]] {
    const std::vector<Int> sizes = wire.wait_for_and_measure(slots);
    for (std::size_t i = 0; i < slots.size(); ++i) {
      processor.check_size(processor.pending()[slots[i]], sizes[i]);
    }
  } else {
    wire.wait_for(slots);
  }
  processor.accept_named(name);
}

template <typename Wire>
void collective_with_care(Wire& wire, Processor& processor, const Instruction& instruction) {
  const ReadyCollective& ready = *instruction.collective;
  processor.before_collective(ready);
  if (instruction.asynchronous) {
    wire.post_collective(ready, processor.add_pending_with_care(instruction));
  } else {
    wire.collective(ready);
    processor.after_collective(ready);
  }
}

/// Over shared memory, even the jumps between a receive and the next send would add 2% to a ping-pong.
template <bool kSendsFirst, typename Wire>
[[gnu::noinline]] Instruction* repeat_round_trip(Wire& wire, Processor& processor, Instruction* first) {
  const Int trips = first[2].loop.count;
  for (Int left = trips; left != 0; --left) {
    processor.enter(first);
    kSendsFirst ? wire.send(first[0].message) : wire.receive(first[0].message);
    processor.enter(first + 1);
    kSendsFirst ? wire.receive(first[1].message) : wire.send(first[1].message);
  }
  processor.count_sent(first[kSendsFirst ? 0 : 1].message, trips);
  processor.count_received(first[kSendsFirst ? 1 : 0].message, trips);
  return first + 3;
}

/// Each handler jumps straight to the next (a GNU extension), which takes a third fewer instructions than a switch.
template <bool kObserved, typename Wire>
void run_code(Wire& wire, Processor& processor, Instruction* at) {
  static const void* const handlers[] = {&&send,
                                         &&receive,
                                         &&post_send,
                                         &&post_receive,
                                         &&ping_loop,
                                         &&pong_loop,
                                         &&transfer,
                                         &&await,
                                         &&post_by_name,
                                         &&careful_await,
                                         &&repeat,
                                         &&reset,
                                         &&log,
                                         &&collective_loop,
                                         &&collective,
                                         &&post_collective,
                                         &&careful_collective,
                                         &&begin_timed_loop,
                                         &&end_timed_loop,
                                         &&local,
                                         &&stop};
  static_assert(std::size(handlers) == static_cast<std::size_t>(Opcode::kStop) + 1);

// NOLINTBEGIN(bugprone-macro-parentheses): they are statements
#define PARLANCE_JUMP                 \
  if constexpr (kObserved) {          \
    processor.observer()->arrive(at); \
  }                                   \
  goto* handlers[static_cast<std::size_t>(at->opcode)]
#define PARLANCE_NEXT \
  ++at;               \
  PARLANCE_JUMP
  // NOLINTEND(bugprone-macro-parentheses)

  PARLANCE_JUMP;
send:
  processor.enter(at);
  wire.send(at->message);
  processor.count_sent(at->message);
  PARLANCE_NEXT;
receive:
  processor.enter(at);
  wire.receive(at->message);
  processor.count_received(at->message);
  PARLANCE_NEXT;
post_send:
  processor.enter(at);
  wire.post_send(at->message, processor.add_pending(*at));
  processor.count_sent(at->message);
  PARLANCE_NEXT;
post_receive:
  processor.enter(at);
  wire.post_receive(at->message, processor.add_pending(*at));
  PARLANCE_NEXT;
ping_loop:
  if constexpr (kObserved) {
    goto send;
  }
  at = repeat_round_trip<true>(wire, processor, at);
  PARLANCE_JUMP;
pong_loop:
  if constexpr (kObserved) {
    goto receive;
  }
  at = repeat_round_trip<false>(wire, processor, at);
  PARLANCE_JUMP;
transfer:
  processor.enter(at);
  transfer_with_care(wire, processor, *at);
  PARLANCE_NEXT;
await:
  processor.enter(at);
  wait_for_all(wire, processor);
  processor.accept_pending();
  PARLANCE_NEXT;
post_by_name:
  processor.enter(at);
  if (at->sends) {
    wire.post_send(at->message, processor.add_pending_by_name(*at));
    processor.count_sent(at->message);
  } else {
    wire.post_receive(at->message, processor.add_pending_by_name(*at));
  }
  PARLANCE_NEXT;
careful_await:
  processor.enter(at);
  await_with_care(wire, processor, std::get_if<plan::Await>(&at->operation->kind)->name);
  PARLANCE_NEXT;
repeat:
  if (--at->loop.remaining != 0) [[likely]] {
    at = at->loop.start;
    PARLANCE_JUMP;
  }
  at->loop.remaining = at->loop.count;
  PARLANCE_NEXT;
reset:
  processor.reset_counters();
  PARLANCE_NEXT;
log:
  processor.perform_log(at);
  PARLANCE_NEXT;
collective_loop:
  // A rooted collective of a few bytes takes under 100 ns over shared memory, to which two jumps would add 5%.
  if constexpr (!kObserved && requires { wire.repeat_collective(*at->collective, 1); }) {
    processor.enter(at);
    wire.repeat_collective(*at->collective, at[1].loop.count);
    at += 2;
    PARLANCE_JUMP;
  }
collective:
  processor.enter(at);
  wire.collective(*at->collective);
  PARLANCE_NEXT;
post_collective:
  processor.enter(at);
  wire.post_collective(*at->collective, processor.add_pending(*at));
  PARLANCE_NEXT;
careful_collective:
  processor.enter(at);
  collective_with_care(wire, processor, *at);
  PARLANCE_NEXT;
begin_timed_loop:
  processor.enter(at);
  processor.begin_timed_loop(at);
  PARLANCE_NEXT;
end_timed_loop:
  if (--at->loop.remaining != 0 || processor.start_another_batch(at)) [[likely]] {
    at = at->loop.start;
    PARLANCE_JUMP;
  }
  PARLANCE_NEXT;
local:
  processor.enter(at);
  processor.perform_local(*at->operation);
  PARLANCE_NEXT;
stop:
  return;

#undef PARLANCE_NEXT
#undef PARLANCE_JUMP
}

/// Tracing and profiling have a loop of their own, so that the plain one never asks about them.
template <typename Wire>
void dispatch(Wire& wire, Processor& processor, Instruction* code) {
  if (processor.observer() != nullptr) {
    run_code<true>(wire, processor, code);
  } else {
    run_code<false>(wire, processor, code);
  }
}

}  // namespace parlance::execute
