#pragma once

// What every format is given. All numbers of tasks here are processors.

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "backends/interpret/interpreter.h"
#include "backends/trace/groups.h"
#include "backends/trace/named_requests.h"
#include "runtime/collectives/algorithms.h"

namespace parlance::trace {

using interpret::Event;
using interpret::EventKind;
using interpret::Time;

/// What is traced, and where to.
struct Subject {
  const ir::Compilation& compilation;
  std::optional<std::string> source_path;
  Int tasks = 1;
  bool is_timed = false;  ///< in picoseconds on a machine, and otherwise in ticks
  std::filesystem::path output;

  /// Throws Error if the file is the source, or is known not to be writable.
  void check_output(const std::filesystem::path& path) const;
  void protect_source(const std::filesystem::path& path) const;

  [[nodiscard]] const Site& site(SiteId id) const { return compilation.program->sites[id]; }

  /// Rounded down, which keeps every order and makes no overlap. A tick counts as a microsecond. Throws Error.
  [[nodiscard]] Time nanoseconds(Time time) const;
};

/// `ticks` times `nanoseconds`, with room to add a little. Throws Error.
[[nodiscard]] Time scaled(Time ticks, Time nanoseconds);

/// A collective as MPI would be asked for it.
struct Call {
  collectives::Kind kind{};
  const Group* group = nullptr;
  Int root = 0;  ///< or else the lowest member
};

/// An event, with all that a format needs to write it.
struct Step {
  const Event& event;
  Int sequence = 0;  ///< ascends in the processor's own order, which is not always the order of arrival here
  Time end = 0;      ///< in ticks, the one that the event takes is included
  const NamedRequests* requests = nullptr;  ///< of an AWAIT
  std::uint32_t request = 0;                ///< the number of an asynchronous operation's

  // Of a collective, unless it is stuck before they can be known.
  const Group* group = nullptr;
  std::span<const Call> calls;  ///< two where a reduction's result is handed on, in ticks

  // Of an AWAIT: those that it completes.
  [[nodiscard]] Int request_count() const { return requests->count(event.processor, event.name); }
  void for_each_request(const PendingRequests::Visitor& visit) const {
    requests->for_each(event.processor, event.name, visit);
  }
};

/// One that has arrived, and whose receive has been posted.
struct Message {
  enum class Kind : std::uint8_t {
    kPlain,
    kMulticast,     ///< in ticks, from the root to one target
    kInCollective,  ///< on a machine; its ends are no events, and count as posted when it leaves and arrives
  };

  Int number = 0;  ///< no other has the same
  Kind kind{};
  Int sender = 0;
  Int receiver = 0;
  Int size = 0;
  Int tag = 0;
  SiteId site = 0;  ///< of the send
  Time send_posted = 0;
  Time departure = 0;
  Time receive_posted = 0;
  Time arrival = 0;
  std::optional<Time> received;  ///< when the receive or its AWAIT was done
};

/// What is known only after the run.
struct Totals {
  Time end = 0;        ///< a stuck event is shown to last until then
  Int unused_tag = 0;  ///< and so are all above it
  bool reassigns = false;

  /// A row is a processor, which is that task unless the program says otherwise.
  [[nodiscard]] std::string name_of(Int processor) const {
    return (reassigns ? "processor " : "task ") + std::to_string(processor);
  }
};

/// Sorts what it is told on disk, and touches its output only in `write`. Any method may throw Error.
class Exporter {
 public:
  virtual ~Exporter() = default;

  /// Where temporary files belong.
  [[nodiscard]] virtual std::filesystem::path scratch_folder() const = 0;

  virtual void on_step(const Step& step) = 0;

  [[nodiscard]] virtual bool wants_messages() const { return false; }
  virtual void on_message(const Message& /*message*/) {}

  /// If so, the text of each OUTPUTS comes just before its step.
  [[nodiscard]] virtual bool wants_outputs() const { return false; }
  virtual void on_output(std::string_view /*text*/) {}

  virtual void write(const Totals& totals) = 0;
};

[[nodiscard]] bool is_local(EventKind kind);

}  // namespace parlance::trace
