#pragma once

// A processor's plan: its operations with every number filled in. Peers and roots are processors, not tasks.

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "runtime/plan/mapping.h"
#include "runtime/plan/planner.h"

namespace parlance::plan {

/// Where bytes lie, before memory has been allocated.
struct Location {
  Int region = 0;  ///< a numbered buffer's slot; if `unique`, the start within all UNIQUE memory
  Int offset = 0;
  Int alignment_bytes = 0;  ///< above 0 if aligned; within a page if misaligned
  Alignment alignment = Alignment::kNone;
  bool unique = false;
};

/// A tag that the transport can carry as it is, or -1 - i for entry i of Needs::tags.
using TagCode = std::int32_t;

/// An index into Needs::groups. Group 0 is everybody.
using GroupId = std::uint32_t;

/// One message. A blocking one returns when its buffer is free or full; an asynchronous one is pending until Await.
struct Transfer {
  bool sends = false;
  bool asynchronous = false;
  Handling handling = Handling::kPlain;
  std::int32_t peer = 0;
  TagCode tag = 0;
  NameId name = kUnnamed;
  Int size = 0;
  Location data;
};

/// Completes what is pending under that name, or else everything, then counts and checks what was received.
struct Await {
  NameId name = kUnnamed;
};

/// No member leaves before all have entered.
struct Barrier {};

/// The root's bytes reach the same location on every member.
struct Broadcast {
  Int root = 0;
  Int size = 0;
  Location data;
  Handling handling = Handling::kPlain;
};

/// Each member sends a block to each other member. Lists are by position in the group.
struct Exchange {
  struct Block {
    Int offset = 0;
    Int size = 0;
  };
  bool uniform = false;   ///< all blocks have one size and lie in the order of the group
  Int largest_total = 0;  ///< no member sends or receives more in all
  std::vector<Block> sent;
  std::vector<Block> received;
  Location out;
  Location in;
  Handling handling = Handling::kPlain;
  bool is_multicast = true;  ///< or else the program said EXCHANGES
};

inline constexpr Int kEveryMember = -1;

/// What a processor must know to give and check the numbers of a verified reduction.
struct Proof {
  std::uint64_t series = 0;  ///< equal for reductions with the same contributors and receivers, who can count them
  Int contributors = 0;
  Int position = -1;  ///< of this processor among them, if it is one
};

/// Combines the members' inputs element by element.
struct Combine {
  Int root = kEveryMember;  ///< who gets the result
  Element element = Element::kInteger;
  Int count = 0;
  Location input;
  Location result;
  Handling before = Handling::kPlain;
  Handling after = Handling::kPlain;
  Reducing form = Reducing::kWhole;  ///< for kScatter, this member's piece lands at the start of `result`
  Operator op = Operator::kDefault;
  bool contributes = true;  ///< if not, the executor puts the operator's identity into `input`
  std::optional<Proof> proof;
};

/// Moves each member's block to or from a row, in which the blocks lie end to end in the order of the group.
/// Only the root has a row, or else every member.
struct Blocks {
  bool scatters = false;  ///< or else gathers
  Int root = kEveryMember;
  Int size = 0;            ///< of this member's block, and of all if `sizes` is empty
  std::vector<Int> sizes;  ///< by position in the group, on every member
  Location block;
  Location row;
  Handling handling = Handling::kPlain;
};

/// Hands a reduction's result from its root to receivers that did not get it from Combine.
struct Distribute {
  Int root = 0;
  Element element = Element::kInteger;
  Int count = 0;
  Location result;
  Handling after = Handling::kPlain;
  Operator op = Operator::kDefault;
  std::optional<Proof> proof;
};

/// Involves only the group and changes no counter but bit_errors. An asynchronous one is pending until Await.
struct Collective {
  GroupId group = 0;
  std::variant<Barrier, Broadcast, Exchange, Combine, Distribute, Blocks> kind;
  bool asynchronous = false;
  NameId name = kUnnamed;
};

/// Computes run-time expressions. The clock stops for all but kExecute, and a timed loop's trials skip those.
struct Perform {
  enum Kind : std::uint8_t { kOutput, kLog, kExpect, kExecute };
  Kind kind = kOutput;
  Action action = nullptr;
  std::size_t captured = 0;  ///< where its values start in Piece::captured
  Mapping mapping;
};

enum class Mark : std::uint8_t {
  kComputeAggregates,
  kEndTable,
  kEndSharedTable,  ///< with statistics across tasks, so all processors meet
  kResetCounters,
  kStoreCounters,
  kRestoreCounters,
  kBeginWarmup,  ///< remembers the counters and the clock
  kEndWarmup,    ///< puts them back
};

struct Delay {
  bool sleeps = false;  ///< or else spins
  Int nanoseconds = 0;
};

/// Walks the scratch region from this statement's cursor.
struct TouchRegion {
  Int region_bytes = 0;
  Int item_bytes = 0;
  Int accesses = 0;
  Int stride_bytes = 0;
  bool random = false;
};

inline constexpr Int kAllBuffers = -1;

/// Reads a numbered buffer, if it exists.
struct TouchBuffer {
  Int number = kAllBuffers;
};

/// Ends a loop: the `length` operations before it are done `count` times in all.
struct Repeat {
  std::size_t length = 0;
  Int count = 0;
};

/// Starts the `length` operations that all processors repeat equally often, for about the duration or `until`.
struct BeginTimedLoop {
  std::size_t length = 0;
  Int nanoseconds = 0;
  Int warmup_nanoseconds = 0;
  std::shared_ptr<const UntilKnown> until;
};

struct EndTimedLoop {};

struct Operation {
  SiteId site = 0;
  std::variant<Transfer, Await, std::shared_ptr<const Collective>, Perform, Mark, Delay, TouchRegion, TouchBuffer,
               Repeat, BeginTimedLoop, EndTimedLoop>
      kind;
};

/// A whole plan, or a stretch of one that is too large to hold. No loop crosses the edge of a piece.
struct Piece {
  std::vector<Operation> operations;
  std::vector<Int> captured;
};

}  // namespace parlance::plan
