#include "runtime/execute/code.h"

#include <algorithm>
#include <climits>

#include "runtime/execute/transport.h"
#include "runtime/plan/collective_shapes.h"
#include "runtime/values/overloaded.h"

namespace parlance::execute {
namespace {

/// For one piece. The Recorder cannot weigh steps, since their number depends on the algorithm.
constexpr std::uint32_t kMostLinkedSteps = 1 << 18;

void add_block(std::vector<Bytes>& blocks, Handling handling, std::byte* start, Int size) {
  if (handling != Handling::kPlain && size > 0) {
    blocks.emplace_back(start, static_cast<std::size_t>(size));
  }
}

void fuse_round_trip(Instruction& first, const Instruction& second) {
  if (first.opcode == Opcode::kSend && second.opcode == Opcode::kReceive) {
    first.opcode = Opcode::kPingLoop;
  } else if (first.opcode == Opcode::kReceive && second.opcode == Opcode::kSend) {
    first.opcode = Opcode::kPongLoop;
  }
}

}  // namespace

Instruction* Code::link(const plan::Piece& piece) {
  instructions_.assign(piece.operations.size() + 1, Instruction{});
  collectives_.clear();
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
            [&](const plan::Await&) { at->opcode = Opcode::kAwait; },
            [&](const std::shared_ptr<const plan::Collective>& collective) {
              at->opcode = Opcode::kCollective;
              at->collective = link_collective(*collective);
            },
            [&](const plan::Perform& perform) {
              at->opcode = perform.kind == plan::Perform::kLog ? Opcode::kLog : Opcode::kLocal;
            },
            [&](plan::Mark mark) { at->opcode = mark == plan::Mark::kResetCounters ? Opcode::kReset : Opcode::kLocal; },
            [&](const plan::Repeat& repeat) {
              at->opcode = Opcode::kRepeat;
              at->loop = {at - repeat.length, repeat.count, repeat.count};
              if (repeat.length == 2) {
                fuse_round_trip(at[-2], at[-1]);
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
  } else if (transfer.asynchronous) {
    instruction.opcode = transfer.sends ? Opcode::kPostSend : Opcode::kPostReceive;
  } else {
    instruction.opcode = transfer.sends ? Opcode::kSend : Opcode::kReceive;
  }
}

const ReadyCollective* Code::link_collective(const plan::Collective& collective) {
  ReadyCollective& ready = collectives_.emplace_back();
  ready.operation = &collective;
  const auto set_root = [&](Int root) {
    ready.root = plan::position_in(needs_.groups[collective.group], root);
    ready.is_root = root == transport_.processor();
  };
  std::visit(
      Overloaded{
          [](const plan::Barrier&) {},
          [](const plan::Blocks&) {},
          [&](const plan::Broadcast& broadcast) {
            set_root(broadcast.root);
            ready.out = ready.in = memory_.address_of(broadcast.data);
            ready.before = ready.after = broadcast.handling;
            add_block(ready.is_root ? ready.outgoing : ready.incoming, broadcast.handling, ready.in, broadcast.size);
          },
          [&](const plan::Exchange& exchange) {
            ready.out = memory_.address_of(exchange.out);
            ready.in = memory_.address_of(exchange.in);
            ready.before = ready.after = exchange.handling;
            for (const plan::Exchange::Block& block : exchange.sent) {
              add_block(ready.outgoing, exchange.handling, ready.out + block.offset, block.size);
            }
            for (const plan::Exchange::Block& block : exchange.received) {
              add_block(ready.incoming, exchange.handling, ready.in + block.offset, block.size);
            }
          },
          [&](const plan::Combine& combine) {
            set_root(combine.root);
            ready.out = memory_.address_of(combine.input);
            ready.in = memory_.address_of(combine.result);
            ready.before = combine.before;
            ready.after = combine.after;
            add_block(ready.outgoing, combine.before, ready.out, combine.count * plan::size_of(combine.element));
            add_block(ready.incoming, combine.after, ready.in, combine.count * plan::size_of(combine.element));
          },
          [&](const plan::Distribute& distribute) {
            set_root(distribute.root);
            ready.out = ready.in = memory_.address_of(distribute.result);
            ready.after = distribute.after;
            add_block(ready.incoming, distribute.after, ready.in, distribute.count * plan::size_of(distribute.element));
          },
      },
      collective.kind);
  ready.room_for_steps = room_for_steps_;
  transport_.prepare_collective(ready);
  room_for_steps_ -= static_cast<std::uint32_t>(std::min<std::size_t>(ready.steps.size(), room_for_steps_));
  return &ready;
}

}  // namespace parlance::execute
