// Where the bytes of each kind of collective lie, and which of them are touched or verified.

#include <algorithm>

#include "runtime/collectives/schedule.h"
#include "runtime/execute/code.h"
#include "runtime/execute/transport.h"
#include "runtime/plan/collective_shapes.h"

namespace parlance::execute {
namespace {

Bytes bytes_at(std::byte* start, Int size) { return {start, static_cast<std::size_t>(size)}; }

void add_block(std::vector<Bytes>& blocks, Handling handling, std::byte* start, Int size) {
  if (handling != Handling::kPlain && size > 0) {
    blocks.push_back(bytes_at(start, size));
  }
}

/// A reduction is verified by its proof instead.
void add_if_touched(std::vector<Bytes>& blocks, Handling handling, Bytes bytes) {
  if (handling == Handling::kTouch) {
    blocks.push_back(bytes);
  }
}

}  // namespace

void Code::link_collective(const std::shared_ptr<const plan::Collective>& collective, Instruction& instruction) {
  ReadyCollective& ready = collective->asynchronous ? asynchronous_.emplace_back(Asynchronous{collective, {}}).ready
                                                    : collectives_.emplace_back();
  ready.operation = collective.get();
  std::visit([&](const auto& kind) { locate(kind, ready); }, collective->kind);
  ready.room_for_steps = room_for_steps_;
  transport_.prepare_collective(ready);
  room_for_steps_ -= static_cast<std::uint32_t>(std::min<std::size_t>(ready.steps.size(), room_for_steps_));

  instruction.collective = &ready;
  instruction.sends = true;
  instruction.asynchronous = collective->asynchronous;
  if (ready.has_handling() || (collective->asynchronous && needs_.awaits_with_care)) {
    instruction.opcode = Opcode::kCollectiveWithCare;
  } else {
    instruction.opcode = collective->asynchronous ? Opcode::kPostCollective : Opcode::kCollective;
  }
}

void Code::set_root(Int root, ReadyCollective& ready) const {
  ready.root = plan::position_in(group_of(ready), root);
  ready.is_root = root == transport_.processor();
}

void Code::locate(const plan::Broadcast& broadcast, ReadyCollective& ready) {
  set_root(broadcast.root, ready);
  ready.out = ready.in = memory_.address_of(broadcast.data);
  ready.before = ready.after = broadcast.handling;
  add_block(ready.is_root ? ready.outgoing : ready.incoming, broadcast.handling, ready.in, broadcast.size);
}

void Code::locate(const plan::Exchange& exchange, ReadyCollective& ready) {
  ready.out = memory_.address_of(exchange.out);
  ready.in = memory_.address_of(exchange.in);
  ready.before = ready.after = exchange.handling;
  for (const plan::Exchange::Block& block : exchange.sent) {
    add_block(ready.outgoing, exchange.handling, ready.out + block.offset, block.size);
  }
  for (const plan::Exchange::Block& block : exchange.received) {
    add_block(ready.incoming, exchange.handling, ready.in + block.offset, block.size);
  }
}

void Code::locate(const plan::Blocks& blocks, ReadyCollective& ready) {
  set_root(blocks.root, ready);
  const bool has_row = ready.is_root || blocks.root == plan::kEveryMember;
  std::byte* const block = memory_.address_of(blocks.block);
  std::byte* row = has_row ? memory_.address_of(blocks.row) : nullptr;
  ready.out = blocks.scatters ? row : block;
  ready.in = blocks.scatters ? block : row;
  ready.before = ready.after = blocks.handling;
  add_block(blocks.scatters ? ready.incoming : ready.outgoing, blocks.handling, block, blocks.size);
  if (!has_row || blocks.handling == Handling::kPlain) {
    return;
  }
  for (Int position = 0; position < group_of(ready).size(); ++position) {
    const Int size = blocks.sizes.empty() ? blocks.size : blocks.sizes[static_cast<std::size_t>(position)];
    add_block(blocks.scatters ? ready.outgoing : ready.incoming, blocks.handling, row, size);
    row += size;
  }
}

void Code::locate(const plan::Combine& combine, ReadyCollective& ready) {
  set_root(combine.root, ready);
  ready.out = memory_.address_of(combine.input);
  ready.in = memory_.address_of(combine.result);
  ready.before = combine.before;
  ready.after = combine.after;
  const std::string_view op = collectives::name_of(combine.op, transport_.default_operator());
  if (!combine.contributes && identities_.insert(combine.input.region).second) {
    fill_with_identity(memory_.buffers()[static_cast<std::size_t>(combine.input.region)], combine.element, op);
  }

  const Int position = plan::position_in(group_of(ready), transport_.processor());
  collectives::Elements share{0, combine.count};
  Int combined = combine.proof ? combine.proof->contributors : 0;
  switch (combine.form) {
    case Reducing::kWhole: share.count = ready.is_root || combine.root == plan::kEveryMember ? share.count : 0; break;
    case Reducing::kScan: combined = position + 1; break;
    case Reducing::kExclusiveScan:
      combined = position;
      share.count = position > 0 ? share.count : 0;
      break;
    case Reducing::kScatter: share = collectives::scattered_piece(combine.count, group_of(ready).size(), position);
  }
  const Int element_bytes = plan::size_of(combine.element);
  const Bytes input = bytes_at(ready.out, combine.contributes ? combine.count * element_bytes : 0);
  const Bytes result = bytes_at(ready.in, share.count * element_bytes);
  add_if_touched(ready.outgoing, combine.before, input);
  add_if_touched(ready.incoming, combine.after, result);
  if (combine.proof) {
    ready.proof = {.values = &proofs_.values_for(combine.element, op, *combine.proof, combined),
                   .calls = &proofs_.calls_of(*combine.proof),
                   .input = input,
                   .result = result,
                   .first_element = share.start};
  }
}

void Code::locate(const plan::Distribute& distribute, ReadyCollective& ready) {
  set_root(distribute.root, ready);
  ready.out = ready.in = memory_.address_of(distribute.result);
  ready.after = distribute.after;
  const Bytes result = bytes_at(ready.in, distribute.count * plan::size_of(distribute.element));
  add_if_touched(ready.incoming, distribute.after, result);
  if (const auto& proof = distribute.proof) {
    const std::string_view op = collectives::name_of(distribute.op, transport_.default_operator());
    ready.proof = {.values = &proofs_.values_for(distribute.element, op, *proof, proof->contributors),
                   .calls = &proofs_.calls_of(*proof),
                   .result = result,
                   .continues_call = proof->position >= 0,
                   .has_result_already = ready.is_root};
  }
}

}  // namespace parlance::execute
