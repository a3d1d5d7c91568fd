#include "runtime/execute/code.h"

#include <climits>
#include <unordered_set>

#include "runtime/execute/transport.h"
#include "runtime/values/overloaded.h"

namespace parlance::execute {
namespace {

/// For one piece. The Recorder cannot weigh steps, since their number depends on the algorithm.
constexpr std::uint32_t kMostLinkedSteps = 1 << 18;

void fuse_round_trip(Instruction& first, const Instruction& second) {
  if (first.opcode == Opcode::kSend && second.opcode == Opcode::kReceive) {
    first.opcode = Opcode::kPingLoop;
  } else if (first.opcode == Opcode::kReceive && second.opcode == Opcode::kSend) {
    first.opcode = Opcode::kPongLoop;
  }
}

}  // namespace

void Code::forget_collectives(std::span<const Instruction> pending) {
  collectives_.clear();
  std::unordered_set<const ReadyCollective*> kept;
  for (const Instruction& instruction : pending) {
    if (instruction.opcode == Opcode::kPostCollective || instruction.opcode == Opcode::kCollectiveWithCare) {
      kept.insert(instruction.collective);
    }
  }
  asynchronous_.remove_if([&](const Asynchronous& one) { return !kept.contains(&one.ready); });
}

Instruction* Code::link(const plan::Piece& piece, std::span<const Instruction> pending) {
  instructions_.assign(piece.operations.size() + 1, Instruction{});
  forget_collectives(pending);
  room_for_steps_ = kMostLinkedSteps;
  Instruction* at = instructions_.data();
  Instruction* timed_body = nullptr;
  for (const plan::Operation& operation : piece.operations) {
    at->site = operation.site;
    at->opcode = Opcode::kLocal;
    at->operation = &operation;
    std::visit(
        Overloaded{
            [&](const plan::Transfer& transfer) { link_transfer(transfer, *at); },
            [&](const plan::Await&) { at->opcode = needs_.awaits_with_care ? Opcode::kAwaitWithCare : Opcode::kAwait; },
            [&](const std::shared_ptr<const plan::Collective>& collective) { link_collective(collective, *at); },
            [&](const plan::Perform& perform) {
              const bool gathers = perform.kind == plan::Perform::kLog || perform.kind == plan::Perform::kExpect;
              at->opcode = gathers ? Opcode::kLog : Opcode::kLocal;
            },
            [&](plan::Mark mark) { at->opcode = mark == plan::Mark::kResetCounters ? Opcode::kReset : Opcode::kLocal; },
            [&](const plan::Repeat& repeat) {
              at->opcode = Opcode::kRepeat;
              at->loop = {at - repeat.length, repeat.count, repeat.count};
              if (repeat.length == 2) {
                fuse_round_trip(at[-2], at[-1]);
              } else if (repeat.length == 1 && at[-1].opcode == Opcode::kCollective) {
                at[-1].opcode = Opcode::kCollectiveLoop;
              }
            },
            [&](const plan::BeginTimedLoop&) {
              at->opcode = Opcode::kBeginTimedLoop;
              timed_body = at + 1;
            },
            [&](const plan::EndTimedLoop&) {
              at->opcode = Opcode::kEndTimedLoop;
              at->loop = {timed_body, 0, 0};
            },
            [](const auto&) {},
        },
        operation.kind);
    ++at;
  }
  return instructions_.data();
}

void Code::link_transfer(const plan::Transfer& transfer, Instruction& instruction) {
  instruction.sends = transfer.sends;
  instruction.asynchronous = transfer.asynchronous;
  instruction.handling = transfer.handling;
  instruction.message = {
      .data = memory_.address_of(transfer.data),
      .size = transfer.size,
      .peer = transfer.peer,
      .tag = transfer.tag >= 0 ? transfer.tag : agreement_.tags[static_cast<std::size_t>(-1 - transfer.tag)]};
  if (transfer.handling != Handling::kPlain || transfer.size > INT_MAX || agreement_.checks_sizes) {
    instruction.opcode = Opcode::kTransfer;
    transport_.prepare_message(transfer.size);
  } else if (transfer.asynchronous && needs_.awaits_with_care) {
    instruction.opcode = Opcode::kPostByName;
  } else if (transfer.asynchronous) {
    instruction.opcode = transfer.sends ? Opcode::kPostSend : Opcode::kPostReceive;
  } else {
    instruction.opcode = transfer.sends ? Opcode::kSend : Opcode::kReceive;
  }
}

}  // namespace parlance::execute
