#pragma once

// A piece of a plan made ready to run: addresses, tags and jumps are resolved, so that running only dispatches.

#include <deque>
#include <list>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runtime/collectives/combine.h"
#include "runtime/collectives/step.h"
#include "runtime/execute/memory.h"
#include "runtime/execute/proofs.h"
#include "runtime/plan/operations.h"

namespace parlance::execute {

/// In the order of the handlers in dispatch.h.
enum class Opcode : std::uint8_t {
  kSend,  ///< these four are plain messages whose size fits an int
  kReceive,
  kPostSend,
  kPostReceive,
  kPingLoop,  ///< a kSend that starts a loop of just itself and a kReceive
  kPongLoop,  ///< a kReceive that starts a loop of just itself and a kSend
  kTransfer,  ///< any other message
  kAwait,
  kPostByName,     ///< a kPostSend or a kPostReceive where awaits take care
  kAwaitWithCare,  ///< by name, or with a collective's bytes to inspect
  kRepeat,
  kReset,
  kLog,
  kCollectiveLoop,      ///< a kCollective that is the whole of a loop
  kCollective,          ///< these two neither touch nor verify
  kPostCollective,      ///< where awaits take no care
  kCollectiveWithCare,  ///< any other collective
  kBeginTimedLoop,
  kEndTimedLoop,
  kLocal,  ///< everything else, none of which communicates
  kStop,
};

struct ReadyMessage {
  std::byte* data;
  Int size;
  std::int32_t peer;
  std::int32_t tag;

  [[nodiscard]] Bytes bytes() const { return {data, static_cast<std::size_t>(size)}; }
};

/// A step of one of our own collectives: up to two messages, then perhaps some combining or copying.
struct ReadyStep {
  ReadyMessage send{nullptr, 0, collectives::kNobody, 0};
  ReadyMessage receive{nullptr, 0, collectives::kNobody, 0};
  collectives::Combiner work = nullptr;
  std::byte* result = nullptr;
  const std::byte* left = nullptr;
  const std::byte* right = nullptr;
  std::size_t bytes = 0;
};

/// Whatever a transport has worked out in advance.
struct Prepared {
  virtual ~Prepared() = default;
};

struct ReadyCollective {
  const plan::Collective* operation = nullptr;
  int root = 0;  ///< as a position in the group
  bool is_root = false;
  std::byte* out = nullptr;            ///< a gather's block or a scatter's row; null where this member has no such row
  std::byte* in = nullptr;             ///< the other of the two
  Handling before = Handling::kPlain;  ///< of `outgoing`
  Handling after = Handling::kPlain;   ///< of `incoming`
  std::vector<Bytes> outgoing;
  std::vector<Bytes> incoming;
  std::optional<ReadyProof> proof;  ///< of a verified reduction, in place of those blocks
  std::unique_ptr<Prepared> prepared;
  std::vector<int> arguments;  ///< whatever the transport has worked out in advance

  // For OwnCollectives.
  std::vector<ReadyStep> steps;
  std::uint32_t room_for_steps = 0;  ///< what is left of the piece's allowance
  bool has_unlinked_steps = false;   ///< there was no room, so its messages are worked out as it runs
  bool is_own = false;

  [[nodiscard]] bool has_handling() const { return before != Handling::kPlain || after != Handling::kPlain || proof; }
};

struct Instruction {
  struct Loop {
    Instruction* start;
    Int count;
    Int remaining;
  };

  Opcode opcode = Opcode::kStop;
  bool sends = false;  ///< also for what is pending but is no receive
  bool asynchronous = false;
  Handling handling = Handling::kPlain;
  SiteId site = 0;
  union {
    ReadyMessage message;
    Loop loop;
    const ReadyCollective* collective;
    const plan::Operation* operation;
  };
};

class Transport;

/// What the processors agreed on before the run.
struct Agreement {
  std::vector<std::int32_t> tags;  ///< for Needs::tags
  bool checks_sizes = false;       ///< some message is known to be shorter than its receive; find out which
};

/// Refers to its piece, which must outlive its use.
class Code {
 public:
  Code(const plan::Needs& needs, const Memory& memory, const Agreement& agreement, Transport& transport)
      : needs_(needs), memory_(memory), agreement_(agreement), transport_(transport) {}

  /// Replaces the code, but for the collectives that are `pending`. The last instruction is kStop.
  Instruction* link(const plan::Piece& piece, std::span<const Instruction> pending);

 private:
  /// It may outlive its piece.
  struct Asynchronous {
    std::shared_ptr<const plan::Collective> operation;
    ReadyCollective ready;
  };

  void forget_collectives(std::span<const Instruction> pending);
  void link_transfer(const plan::Transfer& transfer, Instruction& instruction);

  // code_collectives.cpp
  void link_collective(const std::shared_ptr<const plan::Collective>& collective, Instruction& instruction);
  void locate(const plan::Barrier& /*barrier*/, ReadyCollective& /*ready*/) {}
  void locate(const plan::Broadcast& broadcast, ReadyCollective& ready);
  void locate(const plan::Exchange& exchange, ReadyCollective& ready);
  void locate(const plan::Combine& combine, ReadyCollective& ready);
  void locate(const plan::Distribute& distribute, ReadyCollective& ready);
  void locate(const plan::Blocks& blocks, ReadyCollective& ready);
  void set_root(Int root, ReadyCollective& ready) const;
  [[nodiscard]] const plan::TaskSet& group_of(const ReadyCollective& ready) const {
    return needs_.groups[ready.operation->group];
  }

  const plan::Needs& needs_;
  const Memory& memory_;
  const Agreement& agreement_;
  Transport& transport_;
  std::vector<Instruction> instructions_;
  std::deque<ReadyCollective> collectives_;
  std::list<Asynchronous> asynchronous_;
  Proofs proofs_;
  std::set<Int> identities_;  ///< the slots of the buffers that have been filled with one
  std::uint32_t room_for_steps_ = 0;
};

}  // namespace parlance::execute
