#pragma once

// What a simulated run tells those who listen. All numbers of tasks here are processors.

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

struct Expansion;  // backends/interpret/joint_plan.h

struct Event {
  EventKind kind{};
  bool asynchronous = false;
  bool completed = true;     ///< false for the event on which a processor is stuck for good
  bool contributes = false;  ///< to a reduction
  bool receives = false;     ///< a reduction's result
  bool in_warmup = false;    ///< or in a timed loop's trials

  /// A collective on a machine. Then `members` are all of them, and `peer` is the root, or else the lowest. In a
  /// broadcast only the root contributes, in a reduction to one only the root receives, and otherwise all do both. A
  /// REDUCE to other tasks than its contributors is a reduction and then a broadcast.
  bool is_expanded = false;
  std::uint32_t sequence = 0;  ///< of a send, as in its Passage
  SiteId site = 0;
  NameId name = kUnnamed;            ///< of an asynchronous operation, or of an await of only those
  Reducing form = Reducing::kWhole;  ///< of a reduction
  Operator op = Operator::kDefault;
  Int processor = 0;

  /// The other end of a message; a multicast's root; the task that an assignment has just put on this processor.
  Int peer = 0;

  /// Bytes of a message, of a multicast or of a reduction; nanoseconds of a delay; accesses of a touch.
  Int amount = 0;

  /// Of a message: equal numbers mean equal tags.
  Int tag = 0;

  /// Of a barrier or a reduction. On a multicast's root: its targets, the root among them only if it names itself.
  const plan::TaskSet* members = nullptr;

  /// If it is expanded: its steps, which last only for the call.
  const Expansion* expansion = nullptr;

  /// Of a multicast that holds its members, in ticks: all of them.
  const plan::TaskSet* held_with = nullptr;

  /// Of an assignment: the task that had this processor, and where it has gone.
  Int evicted_task = 0;
  Int evicted_to = 0;

  Time posted = 0;
  Time done = 0;
};

/// Where a processor enters or leaves a loop, in a run that folds them.
struct LoopEdge {
  enum class Kind : std::uint8_t { kCounted, kWarmup, kTimed, kForEach, kUntilKnown };

  Kind kind{};
  bool is_end = false;
  SiteId site = 0;
  Int number = 0;  ///< of this execution of the loop, the same on all processors
  Int processor = 0;
  Time time = 0;
  Int count = 0;  ///< that the program asks for; of a timed loop, nanoseconds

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
  bool is_in_collective = false;  ///< a step of an algorithm, on a machine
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
