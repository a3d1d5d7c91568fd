#pragma once

// Every processor's plan at once. What the processors of a statement have in common is stored once, as an Operation;
// each of them has only an Entry.

#include <algorithm>
#include <memory>
#include <variant>
#include <vector>

#include "backends/interpret/timing_model.h"
#include "compiler/ir/program.h"
#include "runtime/collectives/schedule.h"
#include "runtime/plan/calibration.h"
#include "runtime/plan/operations.h"

namespace parlance::interpret {

enum class Verb : std::uint8_t {
  kSend,     ///< to `peer`
  kReceive,  ///< from `peer`
  kAwait,
  kRepeat,     ///< the `peer` entries before it are done `amount` times in all
  kMeet,       ///< waits for all members; `peer` is a Seat
  kStart,      ///< an asynchronous collective; `peer` is a Seat
  kMulticast,  ///< on the root, which goes on at once
  kListen,     ///< for the multicast of root `peer`
  kPerform,    ///< OUTPUTS, LOGS, EXPECTS or BACKEND EXECUTES as task `peer`
  kLocal,      ///< any other event; for an assignment `peer` is the task
  kEndTable,
  kShareTable,  ///< the end of a table that looks across tasks, on every processor
  kTest,        ///< of a loop with UNTIL, by all processors together
  kDeclare,     ///< the collective that comes next, where members may come to theirs in different orders
  kLoopEdge,
  kEnterWarmups,  ///< until it is inside `amount` of them, so doing it again changes nothing
  kLeaveWarmup,

  // Only on a modelled machine, which has no kMulticast or kListen, and whose kMeet starts a batch of a timed loop.
  kCollective,   ///< `peer` is a Seat
  kHandle,       ///< touches or verifies `amount` bytes for a collective; if asynchronous, at the await
  kTouchBuffer,  ///< the one whose number is `amount`, or all
  kBeginTrials,
  kBeginWatch,  ///< skips the kTest before its loop
  kEndBatch,  ///< as kRepeat, but if the count left is negative it then goes back to the kMeet or kTest before the loop
};

enum Role : std::uint8_t { kContributes = 1, kReceives = 2 };

/// A member's number in its collective, with its Role bits below.
using Seat = std::int32_t;

inline constexpr Seat kSeatsOfMember = 4;

constexpr Seat seat_of(Int member, int roles = 0) { return static_cast<Seat>(member) * kSeatsOfMember + roles; }
constexpr collectives::Member member_in(Seat seat) { return seat / kSeatsOfMember; }

/// What the members of a collective agree on. They are processors, and count from 0 in ascending order.
struct Collective {
  plan::TaskSet members;
  Int root = 0;  ///< a processor; as `peer` in Event
  bool has_root = false;
  Reducing form = Reducing::kWhole;
  Operator op = Operator::kDefault;
  Element element = Element::kInteger;
  std::vector<Int> sizes;  ///< by member, if the blocks of a gather or a scatter vary

  /// If it is asynchronous: how often each member has started it. The scheduler counts.
  std::vector<std::uint32_t> times_started;
};

/// Who has come to one execution of a collective.
struct Attendance {
  /// Returns how many have come.
  Int add(Seat seat, Time time) {
    last_arrival = std::max(last_arrival, time);
    last_contribution = std::max(last_contribution, (seat & kContributes) != 0 ? time : 0);
    return ++arrived;
  }

  Int arrived = 0;
  Time last_contribution = 0;
  Time last_arrival = 0;
};

/// A collective that is not carried out as messages.
struct Meeting : Collective {
  plan::TaskSet targets;         ///< of a multicast; of a reduction, if they are not its contributors
  bool holds_everybody = false;  ///< nobody is done before the last has arrived
  bool needs_only_root = false;  ///< an asynchronous multicast, in which nobody waits for the other targets

  /// If it blocks, its members are in at most one execution of it at a time.
  Attendance attendance;
};

/// The state of a timed loop, which all processors are in together.
struct Trials : Meeting {
  Time duration = 0;
  Time warmup = 0;
  std::optional<plan::Calibration> calibration;
  Time batch_start = 0;
};

/// The same for a loop with UNTIL.
struct Watch : Meeting {
  const ir::RepeatUntilKnown* loop = nullptr;
  Int limit = 0;
  double percent = 0;
  bool heads_loop = false;  ///< its kTest stands before the body, as a timed loop's kMeet does, and not after
  Int iterations = 0;       ///< that had run at the last test
};

struct Group;

/// A collective that is carried out as messages.
struct Expansion : Collective {
  collectives::Call call;

  // By member, if an exchange's sizes vary.
  std::vector<std::vector<collectives::Part>> sent;
  std::vector<std::vector<collectives::Part>> received;

  // Filled in by the scheduler.
  std::shared_ptr<const Group> group;
  std::vector<Int> block_starts;  ///< to which `call` refers if `sizes` vary
  std::optional<collectives::Schedule> schedule;
};

/// A run-time statement, with the planning values that it uses.
struct Action {
  const ir::Statement* statement = nullptr;
  std::vector<std::pair<ir::VariableId, Int>> captured;
  plan::Mapping mapping;
  bool draws = false;
  bool is_watched = false;  ///< it logs a value that a loop with UNTIL tests
};

struct Entry {
  bool operator==(const Entry&) const = default;

  std::uint32_t operation;
  std::int32_t offset;  ///< see Operation::peer_in
};

struct Operation {
  /// Peers are stored from the processor's point of view, so that the plans of a regular pattern are equal.
  [[nodiscard]] std::int32_t peer_in(Entry entry, std::int32_t processor) const {
    return entry.offset + peer_stride * processor;
  }

  /// Null unless the detail has just that type.
  template <typename Detail>
  [[nodiscard]] Detail* get() const {
    const auto* const held = std::get_if<std::shared_ptr<Detail>>(&detail);
    return held != nullptr ? held->get() : nullptr;
  }

  /// Null unless the detail has that type or one derived from it.
  template <typename Base>
  [[nodiscard]] Base* as() const {
    return std::visit(
        []<typename Held>(const Held& held) -> Base* {
          if constexpr (std::is_convertible_v<Held, std::shared_ptr<Base>>) {
            return held.get();
          } else {
            return nullptr;
          }
        },
        detail);
  }

  /// A meeting that the runtime holds, and not the program.
  [[nodiscard]] bool is_off_the_clock() const { return verb == Verb::kShareTable || verb == Verb::kTest; }

  Verb verb{};
  EventKind event{};
  bool asynchronous = false;
  bool is_handled = false;       ///< a message that is touched or verified
  std::uint8_t peer_stride = 0;  ///< filled in by the writer; 0 unless `peer` is a task or a Seat
  SiteId site = 0;
  std::int32_t tag = 0;  ///< for an assignment: where the evicted task has gone; for a loop's end: its level
  NameId name = kUnnamed;
  Int amount = 0;  ///< as in Event; for an assignment: the evicted task
  Pace pace;       ///< filled in by the scheduler
  std::variant<std::monostate, std::shared_ptr<Meeting>, std::shared_ptr<Trials>, std::shared_ptr<Watch>,
               std::shared_ptr<Expansion>, std::shared_ptr<const LoopEdge>, std::shared_ptr<const Action>,
               std::shared_ptr<const plan::TouchRegion>>
      detail;
};

/// Of a piece's entries.
struct Stretch {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

/// A part of the program. No loop crosses its edges.
struct Piece {
  std::vector<Operation> operations;
  std::vector<Entry> entries;
  std::vector<Stretch> stretches;       ///< by processor; several may have the same
  std::uint32_t sentence = UINT32_MAX;  ///< in which the next piece starts, if there is one

  [[nodiscard]] std::size_t bytes() const {
    return operations.size() * sizeof(Operation) + entries.capacity() * sizeof(Entry) +
           stretches.size() * sizeof(Stretch);
  }
};

}  // namespace parlance::interpret
