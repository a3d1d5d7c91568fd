#pragma once

// Every processor's plan at once. What the processors of a statement have in common is stored once, as an Operation;
// each of them has only an Entry.

#include <cstring>
#include <memory>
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
  kRepeat,     ///< the `peer` entries before it are done `amount` times in all; the next entry holds the count left
  kMeet,       ///< waits for all members; `peer` has the Role bits
  kMulticast,  ///< on the root, which goes on at once
  kListen,     ///< for the multicast of root `peer`
  kPerform,    ///< OUTPUTS, LOGS or BACKEND EXECUTES as task `peer`
  kLocal,      ///< any other event; for an assignment `peer` is the task
  kEndTable,
  kLoopEdge,
  kEnterWarmups,  ///< until it is inside `amount` of them, so doing it again changes nothing
  kLeaveWarmup,

  // Only on a modelled machine, which has no kMulticast or kListen, and whose kMeet starts a batch of a timed loop.
  kCollective,   ///< as member `peer`
  kHandle,       ///< touches or verifies `amount` bytes for a collective
  kTouchBuffer,  ///< the one whose number is `amount`, or all
  kBeginTrials,
  kEndBatch,  ///< as kRepeat, but the count left is negative in a trial, after which it goes back to the kMeet
};

enum Role : std::uint8_t { kContributes = 1, kReceives = 2 };

/// A collective. Its members are in at most one execution of it at a time, so it keeps that one's state.
struct Meeting {
  plan::TaskSet members;
  plan::TaskSet targets;  ///< of a multicast
  Int root = 0;
  bool holds_everybody = false;  ///< nobody is done before the last has arrived

  Int arrived = 0;
  Time last_contribution = 0;
  Time last_arrival = 0;
};

/// The state of a timed loop, which all processors are in together.
struct Trials {
  Time duration = 0;
  Time warmup = 0;
  std::optional<plan::Calibration> calibration;
  Time batch_start = 0;
};

struct Group;

/// A collective that is carried out as messages. Its members are processors, and count from 0 in ascending order.
struct Expansion {
  plan::TaskSet members;
  Int root = 0;  ///< a processor
  collectives::Call call;

  // By member, if an exchange's sizes vary.
  std::vector<std::vector<collectives::Part>> sent;
  std::vector<std::vector<collectives::Part>> received;

  // Filled in by the scheduler.
  std::shared_ptr<const Group> group;
  std::optional<collectives::Schedule> schedule;
};

/// A run-time statement, with the planning values that it uses.
struct Action {
  const ir::Statement* statement = nullptr;
  std::vector<std::pair<ir::VariableId, Int>> captured;
  plan::Mapping mapping;
  bool draws = false;
};

struct Operation {
  Verb verb{};
  EventKind event{};
  bool asynchronous = false;
  bool is_handled = false;  ///< a message that is touched or verified
  SiteId site = 0;
  std::int32_t tag = 0;  ///< for an assignment: where the evicted task has gone
  Int amount = 0;        ///< as in Event; for an assignment: the evicted task
  Pace pace;             ///< filled in by the scheduler
  std::shared_ptr<Meeting> meeting;
  std::shared_ptr<const LoopEdge> edge;
  std::shared_ptr<Trials> trials;
  std::shared_ptr<Expansion> expansion;
  std::shared_ptr<const Action> action;
  std::shared_ptr<const plan::TouchRegion> touch;
};

struct Entry {
  std::uint32_t operation;
  std::int32_t peer;
};

/// The entry after a kRepeat is a counter.
inline Int count_in(const Entry& entry) {
  Int count = 0;
  std::memcpy(&count, &entry, sizeof(count));
  return count;
}

inline Entry counter_of(Int count) {
  Entry entry{};
  std::memcpy(&entry, &count, sizeof(count));
  return entry;
}

/// A stretch of the program. No loop crosses its edges.
struct Piece {
  std::vector<Operation> operations;
  std::vector<Entry> entries;           ///< processor 0's, then processor 1's, ...
  std::vector<std::uint32_t> starts;    ///< of each processor's entries, and their end
  std::uint32_t sentence = UINT32_MAX;  ///< in which the next piece starts, if there is one

  [[nodiscard]] std::size_t bytes() const {
    return operations.size() * sizeof(Operation) + entries.size() * sizeof(Entry) + starts.size() * sizeof(starts[0]);
  }
};

}  // namespace parlance::interpret
