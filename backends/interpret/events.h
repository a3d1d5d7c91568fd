#pragma once

// What a simulated run tells those who listen. All numbers of tasks here are processors.

#include <span>
#include <string_view>

#include "runtime/plan/task_set.h"
#include "runtime/values/kinds.h"

namespace parlance::interpret {

/// In the timing model's unit.
using Time = Int;

/// coNCePTuaL's come first, in the alphabetical order of their names. Traces store these numbers, so add at the end.
enum class EventKind : std::uint8_t {
  kAggregate,
  kBackend,
  kCompute,
  kLog,
  kMulticast,
  kNewStatement,
  kOutput,
  kAssignment,
  kReceive,
  kReduce,
  kReset,
  kRestore,
  kSend,
  kSleep,
  kStore,
  kSynchronize,
  kTouch,
  kAwait,
  kExchange,
  kExpect,
  kGather,
  kScatter,
};

inline constexpr std::size_t kEventKinds = static_cast<std::size_t>(EventKind::kScatter) + 1;

/// coNCePTuaL's name: `MCAST`, `WAIT_ALL`.
[[nodiscard]] std::string_view name_of(EventKind kind);

constexpr bool moves_blocks(EventKind kind) {
  return kind == EventKind::kGather || kind == EventKind::kScatter || kind == EventKind::kExchange;
}

struct Expansion;  // backends/interpret/joint_plan.h

/// A collective is one event on each member, and GROUPED BY makes a collective of each group. A member's k-th event
/// with some site, kind, `peer` and members is the same execution as every other member's k-th.
///
/// | Statement | kind | peer | contributes | receives | amount |
/// |---|---|---|---|---|---|
/// | gather to one | kGather | the root | its senders | the root | this member's block |
/// | gather to all | kGather | the lowest | its senders | all | this member's block |
/// | scatter | kScatter | the root | the root | its receivers | this member's block |
/// | exchange | kExchange | the lowest | all | all | the block of one pair |
/// | scan, reduce and scatter | kReduce, with `form` | as for any reduction | all | all | the whole vector |
///
/// On a machine every member of a gather contributes and every member of a scatter receives, if only 0 bytes.
///
/// An asynchronous collective's event is its posting. It is pending, as a message is, until its processor's first await
/// that has its name or none, and a Completion comes just before that await's event.
///
/// An EXPECTS is a local event, as a LOGS is. The tests of a loop with UNTIL and the end of a table that looks across
/// tasks are no events, take no time and send no messages; a processor that is stuck in one has no unfinished event.
struct Event {
  EventKind kind{};
  bool asynchronous = false;
  bool completed = true;     ///< false for the event on which a processor is stuck for good
  bool contributes = false;  ///< to a collective
  bool receives = false;     ///< a collective's result
  bool in_warmup = false;    ///< or in a timed loop's trials

  /// A collective on a machine. Then `members` are all of them, and `peer` is the root, or else the lowest. In a
  /// broadcast only the root contributes, in a reduction to one only the root receives, and otherwise all do both. A
  /// blocking REDUCE to other tasks than its contributors is a reduction and then a broadcast.
  bool is_expanded = false;
  bool has_root = false;  ///< `peer` is a collective's root; never for a blocking REDUCE in ticks

  /// Of a send, as in its Passage; of an asynchronous collective, as in its Completion.
  std::uint32_t sequence = 0;
  SiteId site = 0;
  NameId name = kUnnamed;            ///< of an asynchronous operation, or of an await of only those
  Reducing form = Reducing::kWhole;  ///< these three of a reduction
  Operator op = Operator::kDefault;
  Element element = Element::kInteger;
  Int processor = 0;

  /// The other end of a message; a collective's root; the task that an assignment has just put on this processor.
  Int peer = 0;

  /// Bytes of a message or of a collective; nanoseconds of a delay; accesses of a touch.
  Int amount = 0;

  /// Of a message: equal numbers mean equal tags.
  Int tag = 0;

  /// Of a collective. But in ticks a multicast has them only on its root: its targets, the root among them only if it
  /// names itself.
  const plan::TaskSet* members = nullptr;

  /// Of a gather or a scatter whose blocks vary: each member's, in ascending order. They last only for the call.
  std::span<const Int> sizes;

  /// If it is expanded: its steps, which last only for the call.
  const Expansion* expansion = nullptr;

  /// Of a multicast in ticks that holds its members or is asynchronous: all of them.
  const plan::TaskSet* held_with = nullptr;

  /// Of an assignment: the task that had this processor, and where it has gone.
  Int evicted_task = 0;
  Int evicted_to = 0;

  Time posted = 0;
  Time done = 0;
};

/// A member's part in an asynchronous collective, when an await has taken it. Those of one await come in the order of
/// their posting. An await that is stuck has none.
struct Completion {
  Int processor = 0;
  std::uint32_t sequence = 0;  ///< counts the processor's asynchronous collectives from 0, and wraps round
  SiteId site = 0;
  Time finished = 0;  ///< when the member's part was done, which may be long before the await
};

/// Where a processor enters or leaves a loop, in a run that folds them. There a loop with UNTIL is a counted loop of at
/// most 32 iterations, on a machine too.
struct LoopEdge {
  enum class Kind : std::uint8_t { kCounted, kWarmup, kTimed, kForEach, kUntilKnown };

  Kind kind{};
  bool is_end = false;
  SiteId site = 0;
  Int number = 0;  ///< of this execution of the loop, the same on all processors
  Int processor = 0;
  Time time = 0;
  Int count = 0;  ///< that the program asks for; of a timed loop, nanoseconds; with UNTIL, the limit

  // Only at the end.
  Int iterations_run = 0;
  bool iterations_differ = false;  ///< by random numbers or assignments, so what follows may differ from a whole run
};

/// Each processor's events come in its own order; those of different processors in no order but that of cause and
/// effect between blocking operations. An event's `members` last only for the call.
class Listener {
 public:
  virtual ~Listener() = default;
  virtual void on_event(const Event& event) = 0;
  virtual void on_completion(const Completion& /*completion*/) {}
  virtual void on_loop_edge(const LoopEdge& /*edge*/) {}
};

/// A message's way through the network. In ticks, collectives have none.
struct Passage {
  Int sender = 0;
  Int receiver = 0;
  Int size = 0;
  SiteId site = 0;
  Time ready = 0;
  Time end = 0;  ///< of the send
  Time arrival = 0;
  std::uint32_t sequence = 0;     ///< tells it from the sender's others that are in flight
  bool is_in_collective = false;  ///< a step of an algorithm, on a machine; a pending one sends at any time
};

/// Hears of each message once its times are settled.
class MessageListener {
 public:
  virtual ~MessageListener() = default;
  virtual void on_message(const Passage& passage) = 0;
};

/// One statement's part in the chain of work and messages that ends with the last task.
struct PathShare {
  SiteId site = 0;
  Time working = 0;     ///< computing, sleeping, touching and combining
  Time overhead = 0;    ///< of sends and receives
  Time travelling = 0;  ///< handshakes, and what its messages would take alone
  Time queueing = 0;    ///< what they take beyond that, for ports and links
};

}  // namespace parlance::interpret
