// What is done to a collective's bytes around its call, and the awaits that may have to do it.

#include "runtime/execute/processor.h"

namespace parlance::execute {

// A result may lie over the input, so spoiling comes first.
void Processor::prepare_blocks(const ReadyCollective& collective) {
  for (const Bytes block : collective.incoming) {
    prepare_bytes(block, collective.after, false);
  }
  if (collective.proof) {
    collective.proof->prepare();
  }
  for (const Bytes block : collective.outgoing) {
    prepare_bytes(block, collective.before, true);
  }
}

void Processor::inspect_blocks(const ReadyCollective& collective) {
  if (collective.proof && collective.after == Handling::kVerify) {
    counters_.bit_errors += collective.proof->count_bit_errors();
  }
  for (const Bytes block : collective.incoming) {
    inspect_bytes(block, collective.after);
  }
}

void Processor::accept_named(NameId name) {
  for (const std::uint32_t slot : named_.slots_of(name)) {
    Instruction& instruction = progress_.pending[slot];
    if (instruction.opcode == Opcode::kCollectiveWithCare) {
      after_collective(*instruction.collective);
    } else if (!instruction.sends) {
      accept(instruction);
    }
    instruction.opcode = Opcode::kStop;
    instruction.sends = true;
  }
  named_.release(name);
  progress_.pending_count.store(named_.extent(), std::memory_order_relaxed);
}

void Processor::accept_all_names() {
  for (NameId name = 0; name < named_.names(); ++name) {
    accept_named(name);
  }
}

}  // namespace parlance::execute
