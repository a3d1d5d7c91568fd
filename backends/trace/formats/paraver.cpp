// Paraver's `.prv`, `.pcf` and `.row`. There is one node, whose CPUs are the processors; Paraver counts from 1.

#include <algorithm>
#include <array>
#include <ctime>
#include <map>

#include "backends/trace/files/external_sort.h"
#include "backends/trace/files/output.h"
#include "backends/trace/formats/formats.h"
#include "backends/trace/invocations.h"

namespace parlance::trace {
namespace {

/// The order of records at one instant.
enum Rank : std::uint8_t { kMessage, kMarks, kState };

enum MarkType : std::int32_t {
  kEventType = 1000000,
  kSourceLine = 1000001,
  kCollectiveBytes = 2000000,
  kCommunicator = 2000001,
  kAddedCall = 2000002,
  kPointToPointCall = 50000001,
  kCollectiveCall = 50000002,
};

constexpr std::int32_t kNone = -1;

struct MessageFields {
  Time departure;
  Time receive_posted;
  Time arrival;
  Int size;
  std::int32_t receiver;
  std::int32_t tag;  ///< kNone in a collective
};

struct StepFields {
  Time end;  ///< kNone if it is stuck
  Int bytes;
  SiteId site;
  std::int32_t group;
  EventKind kind;
  bool asynchronous;
  bool is_completion;
  std::int16_t added_call;  ///< of a collective that language 1.5 lacks; otherwise 0
};

struct Record {
  SortKey key;
  union {
    MessageFields message;
    StepFields step;
  };
};

/// Paraver's customary number for the state, and Dimemas's for the call.
struct Codes {
  int state = 1;
  MarkType call_type{};
  int call = 0;
};

Codes codes_of(const StepFields& step) {
  if (step.added_call != 0) {
    return {step.kind == EventKind::kSynchronize ? 5 : 13, kCollectiveCall, step.added_call};
  }
  switch (step.kind) {
    case EventKind::kSend: return step.asynchronous ? Codes{10, kPointToPointCall, 3} : Codes{4, kPointToPointCall, 1};
    case EventKind::kReceive:
      return step.asynchronous ? Codes{11, kPointToPointCall, 4} : Codes{3, kPointToPointCall, 2};
    case EventKind::kAwait: return {8, kPointToPointCall, 6};
    case EventKind::kMulticast: return {13, kCollectiveCall, 7};
    case EventKind::kSynchronize: return {5, kCollectiveCall, 8};
    case EventKind::kReduce: return {13, kCollectiveCall, 9};
    default: return {};
  }
}

constexpr std::string_view kStates = R"(DEFAULT_SEMANTIC
THREAD_FUNC State As Is

STATES
0 Idle
1 Running
2 Not created
3 Waiting a message
4 Blocking Send
5 Synchronization
6 Test/Probe
7 Scheduling and Fork/Join
8 Wait/WaitAll
9 Blocked
10 Immediate Send
11 Immediate Receive
12 I/O
13 Group Communication
14 Tracing Disabled
15 Others
16 Send Receive

STATES_COLOR
0 {117,195,255}
1 {0,0,255}
3 {255,0,0}
4 {255,0,174}
5 {179,0,0}
8 {235,0,0}
10 {255,0,255}
11 {100,100,177}
13 {255,144,26}
)";

constexpr std::string_view kDimemasTypes = R"(
EVENT_TYPE
9 50000001 MPI Point-to-point
VALUES
0 End
1 MPI_Send
2 MPI_Recv
3 MPI_Isend
4 MPI_Irecv
6 MPI_Waitall

EVENT_TYPE
9 50000002 MPI Collective Comm
VALUES
0 End
7 MPI_Bcast
8 MPI_Barrier
9 MPI_Reduce
)";

std::string date_text() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%d/%m/%Y at %H:%M", ::localtime_r(&now, &parts));
  return text.data();
}

class Paraver final : public Exporter {
 public:
  Paraver(const Subject& subject, const ParaverStyle& style)
      : subject_(subject), style_(style), records_(scratch_folder_for(subject.output)) {
    subject.check_output(subject.output);
    if (style.has_companions) {
      subject.check_output(companion(".pcf"));
    }
    if (has_rows()) {
      subject.check_output(companion(".row"));
    }
  }

  [[nodiscard]] std::filesystem::path scratch_folder() const override { return scratch_folder_for(subject_.output); }
  [[nodiscard]] bool wants_messages() const override { return true; }

  void on_step(const Step& step) override {
    const Event& event = step.event;
    if (is_local(event.kind) && step.end == event.posted) {
      return;
    }
    if (step.group != nullptr) {
      communicators_.note(*step.group, event);
    }
    const Time begin = beginning_at(event.posted);
    Record record{.step = {event.completed ? std::max(begin, nanoseconds(step.end)) : kNone, event.amount, event.site,
                           step.group != nullptr ? step.group->number() : kNone, event.kind, event.asynchronous, false,
                           note_added_call(step)}};
    most_kinds_ = event.kind > EventKind::kAwait ? interpret::kEventKinds : most_kinds_;
    const auto add = [&](Time time, Rank rank) {
      record.key = {time, rank, event.processor, step.sequence};
      records_.add(record);
    };
    add(begin, kMarks);
    add(begin, kState);
    if (style_.has_dimemas_events && event.completed && !is_local(event.kind)) {
      record.step.is_completion = true;
      add(record.step.end, kMarks);
    }
  }

  void on_message(const Message& message) override {
    const Time sent = beginning_at(message.send_posted);
    MessageFields fields{.size = message.size, .receiver = static_cast<std::int32_t>(message.receiver)};
    if (!style_.is_original) {
      fields.departure = nanoseconds(message.departure);
      fields.receive_posted = nanoseconds(message.receive_posted);
      fields.arrival = nanoseconds(message.arrival);
      fields.tag = message.kind == Message::Kind::kPlain ? static_cast<std::int32_t>(message.tag) : kNone;
    } else if (message.kind == Message::Kind::kPlain && message.received) {
      fields.departure = sent;
      fields.receive_posted = fields.arrival = std::max(sent, nanoseconds(*message.received));
    } else {
      return;
    }
    records_.add({.key = {sent, kMessage, message.sender, message.number}, .message = fields});
  }

  void write(const Totals& totals) override {
    Output out(subject_.output);
    write_header(out, nanoseconds(totals.end) + 1);
    records_.drain([&](const Record& record) { write_record(out, record, totals); });
    out.close();
    std::optional<Output> names;
    std::optional<Output> rows;
    if (style_.has_companions) {
      write_names(names.emplace(companion(".pcf")));
    }
    if (has_rows()) {
      write_rows(rows.emplace(companion(".row")), totals);
    }
    out.commit();
    names ? names->commit() : void();
    rows ? rows->commit() : void();
  }

 private:
  std::int16_t note_added_call(const Step& step) {
    if (step.calls.empty() || is_in_language_1_5(step.event)) {
      return 0;
    }
    const Routine routine = routine_of(step.event, step.calls.front());
    const auto number = static_cast<std::int16_t>((step.event.asynchronous ? 300 : 200) + static_cast<int>(routine));
    added_calls_.try_emplace(number, mpi_name(routine, step.event.asynchronous));
    return number;
  }

  void write_added_calls(Output& out) const {
    for (const auto& [number, name] : added_calls_) {
      out.print(Int{number}, " ", name, "\n");
    }
  }

  [[nodiscard]] bool has_rows() const { return style_.has_companions && !style_.is_original; }

  [[nodiscard]] std::filesystem::path companion(const char* extension) const {
    return std::filesystem::path(subject_.output).replace_extension(extension);
  }

  [[nodiscard]] Time nanoseconds(Time time) const {
    return subject_.is_timed ? subject_.nanoseconds(time) : scaled(time, style_.tick_nanoseconds);
  }

  /// Dimemas needs a moment of computing between two calls. Taken from the second, it moves no later event.
  [[nodiscard]] Time beginning_at(Time posted) const {
    return nanoseconds(posted) + (style_.has_dimemas_events && posted > 0 ? 1 : 0);
  }

  void write_header(Output& out, Time end) {
    const std::vector<const Group*> groups = communicators_.put_in_order();
    out.print("#Paraver (", date_text(), "):", end, "_ns:1(", subject_.tasks, "):1:", subject_.tasks, "(1:1");
    for (Int processor = 1; processor < subject_.tasks; ++processor) {
      out.print(",1:1");
    }
    out.print("),", std::ssize(groups), "\n");
    for (const Group* group : groups) {
      out.print("c:1:", communicators_.place_of(group->number()) + 1, ":", group->members().size());
      for (const Int member : group->members()) {
        out.print(":", member + 1);
      }
      out.print("\n");
    }
  }

  static void begin(Output& out, std::string_view type, const SortKey& key) {
    out.print(type, key.processor() + 1, ":1:", key.processor() + 1, ":1:", key.major());
  }

  void write_record(Output& out, const Record& record, const Totals& totals) const {
    if (record.key.rank() == kMessage) {
      const MessageFields& message = record.message;
      begin(out, "3:", record.key);
      out.print(":", message.departure, ":", message.receiver + 1, ":1:", message.receiver + 1,
                ":1:", message.receive_posted, ":", message.arrival, ":", message.size, ":",
                message.tag == kNone ? totals.unused_tag : message.tag, "\n");
    } else if (record.key.rank() == kState) {
      begin(out, "1:", record.key);
      out.print(":", record.step.end == kNone ? nanoseconds(totals.end) : record.step.end, ":",
                codes_of(record.step).state, "\n");
    } else {
      write_marks(out, record.key, record.step);
    }
  }

  void write_marks(Output& out, const SortKey& key, const StepFields& step) const {
    bool is_open = false;
    const auto mark = [&](MarkType type, Int value) {
      if (!is_open || style_.is_original) {
        begin(out, is_open ? "\n2:" : "2:", key);
      }
      is_open = true;
      out.print(":", Int{type}, ":", value);
    };
    if (style_.has_event_types && !step.is_completion) {
      mark(kEventType, static_cast<Int>(step.kind) + 1);
    }
    if (style_.has_source_lines && !step.is_completion) {
      mark(kSourceLine, subject_.site(step.site).line);
    }
    if (step.group != kNone && !step.is_completion) {
      mark(kCollectiveBytes, step.bytes);
      mark(kCommunicator, communicators_.place_of(step.group) + 1);
    }
    if (step.added_call != 0 && !step.is_completion) {
      mark(kAddedCall, step.added_call);
    }
    if (const Codes codes = codes_of(step); style_.has_dimemas_events && codes.call != 0) {
      mark(codes.call_type, step.is_completion ? 0 : codes.call);
    }
    out.print(is_open ? "\n" : "");
  }

  void write_names(Output& out) const {
    out.print("DEFAULT_OPTIONS\nLEVEL ", style_.is_original ? "CPU" : "THREAD", "\nUNITS NANOSEC\n\n", kStates);
    const auto define = [&](MarkType type, std::string_view label) {
      out.print("\nEVENT_TYPE\n1 ", Int{type}, " ", label, "\n");
    };
    if (style_.has_event_types) {
      define(kEventType, "coNCePTuaL event\nVALUES");
      for (std::size_t kind = 0; kind < most_kinds_; ++kind) {
        out.print(static_cast<Int>(kind) + 1, " ", name_of(static_cast<EventKind>(kind)), "\n");
      }
    }
    if (style_.has_source_lines) {
      define(kSourceLine, "Source line");
    }
    define(kCollectiveBytes, "Bytes in collective");
    define(kCommunicator, "Communicator");
    if (!added_calls_.empty()) {
      define(kAddedCall, "Collective call\nVALUES");
      write_added_calls(out);
    }
    if (style_.has_dimemas_events) {
      out.print(kDimemasTypes);
      write_added_calls(out);
    }
    out.close();
  }

  void write_rows(Output& out, const Totals& totals) const {
    out.print("LEVEL THREAD SIZE ", subject_.tasks, "\n");
    for (Int processor = 0; processor < subject_.tasks; ++processor) {
      out.print(totals.name_of(processor), "\n");
    }
    out.close();
  }

  const Subject& subject_;
  ParaverStyle style_;
  ExternalSort<Record> records_;
  UsedGroups communicators_;

  // What language 1.5 lacks is named only where it is used.
  std::size_t most_kinds_ = static_cast<std::size_t>(EventKind::kAwait) + 1;
  std::map<std::int16_t, std::string_view> added_calls_;
};

}  // namespace

std::unique_ptr<Exporter> make_paraver(const Subject& subject, const ParaverStyle& style) {
  return std::make_unique<Paraver>(subject, style);
}

}  // namespace parlance::trace
