#pragma once

// Runs all tasks of a program in one process, in simulated time. It moves no data and never really waits.

#include <functional>
#include <vector>

#include "backends/interpret/network.h"
#include "backends/interpret/scribe.h"
#include "backends/interpret/timing_model.h"
#include "compiler/ir/compile.h"

namespace parlance::interpret {

inline constexpr Int kMostTasks = Int{1} << 26;

enum class Multicasts : std::uint8_t {
  kBuffered,   ///< the root goes on at once
  kHeld,       ///< each root and its targets finish together
  kAsOneCall,  ///< all members of a statement finish together, as they may in MPI
};

struct Progress {
  bool planning = true;
  double fraction = 0;  ///< of the run's operations, once planning is over
  SiteId site = 0;
};

/// For `Setup::on_progress` to throw.
struct Interruption {
  int signal = 0;
};

struct Setup {
  Int tasks = 1;
  Int seed = 1;
  std::vector<Int> parameters;    ///< a value for each of the program's
  bool kill_repetitions = false;  ///< does the body of each loop that repeats once, without warm-up

  /// Does only as many iterations of a loop as could reveal a fault. Times and totals then mean nothing.
  bool shorten_loops = false;

  /// If above 0, a counted or timed loop ends after about so many iterations wherever the rest could not change what
  /// matches what, and the listener hears of the edges of loops. Times and counters are those of what was run.
  Int fold_loops_after = 0;
  Multicasts multicasts = Multicasts::kBuffered;
  Listener* listener = nullptr;
  Scribe* scribe = nullptr;  ///< without one, OUTPUTS, LOGS and EXPECTS take their time but tell nothing
  std::function<void(const Progress&)> on_progress;  ///< called every few milliseconds

  MessageListener* message_listener = nullptr;
  bool finds_critical_path = false;                    ///< only on a modelled machine
  Int tasks_per_node = 1;                              ///< for NODE_OF; a modelled machine's own takes its place
  std::function<void(const std::string&)> on_warning;  ///< of a doubtful data file, if there is no scribe to tell

  void warn(const std::string& text) const;
};

enum class Ending : std::uint8_t {
  kFinished,
  kFaulted,          ///< a deadlock, a leftover or a mismatch
  kAssertionFailed,  ///< nothing was run
  kRefused,          ///< by another planning error; nothing was run
  kTooLarge,         ///< for this machine's memory
  kFailed,           ///< by a run error
  kInterrupted,
};

/// What the run found out about a statement that names tasks.
enum class Selection : std::uint8_t { kUnreached, kNobody, kSomebody };

/// A processor that is stuck for good, and whom it waits for.
struct Impasse {
  Int processor = 0;
  Int peer = 0;
};

struct Outcome {
  Ending ending = Ending::kFinished;
  std::vector<source::Diagnostic> faults;  ///< errors; at least one unless it finished or was interrupted
  int signal = 0;                          ///< that interrupted it
  Progress progress;                       ///< how far it got
  Int messages = 0;                        ///< sent by SEND, in warm-ups too; on a machine, by collectives as well
  double bytes = 0;
  std::vector<Time> finish_times;     ///< by processor: when its last event was done
  std::vector<Selection> selections;  ///< by site
  std::vector<std::vector<Impasse>>
      cycles;  ///< of a deadlock, if there is a listener; in each, every peer is the next processor
  std::vector<PathShare> critical_path;  ///< by ascending site; they add up to the last finishing time
};

/// Throws Error, saying what is possible, for a count that is below 1 or above the limit.
void check_task_limits(Int tasks);

/// The same, and for one that is too large for this machine's memory.
void check_task_count(Int tasks);

/// Needs a compilation without errors. A fault of the program is an Outcome; other trouble throws Error.
[[nodiscard]] Outcome interpret(const ir::Compilation& compilation, const Setup& setup, TimingModel& model);

/// The same on a modelled machine, in picoseconds. `Setup::multicasts` and `shorten_loops` do not apply.
[[nodiscard]] Outcome interpret(const ir::Compilation& compilation, const Setup& setup, Network& network);

}  // namespace parlance::interpret
