// Trace-event JSON. Perfetto keeps whole nanoseconds, so both ends of every slice are rounded before it sees them.
//
// An arrow joins two slices, and points away from the one that began first. An event may take no time, and a receive
// may begin before its send, so each end of an arrow gets a slice of its own. One nanosecond long, that nests in any
// other.

#include <algorithm>
#include <array>

#include "backends/trace/files/external_sort.h"
#include "backends/trace/files/output.h"
#include "backends/trace/formats/formats.h"
#include "backends/trace/invocations.h"
#include "backends/trace/text.h"
#include "compiler/ir/walk.h"

namespace parlance::trace {
namespace {

/// At one instant, what encloses comes first.
enum Rank : std::uint8_t { kSlice, kArrival, kDeparture };

struct Record {
  SortKey key;  ///< by nanoseconds
  Time posted = 0;
  Time end = 0;
  Int amount = 0;
  SiteId site = 0;
  std::int32_t peer = 0;
  std::int32_t tag = 0;  ///< or how many members a collective has
  NameId name = kUnnamed;
  EventKind kind{};
  Message::Kind message_kind{};
  Routine routine{};
  Reducing form{};
  Operator op{};
  bool asynchronous : 1 = false;
  bool completed : 1 = false;
  bool in_warmup : 1 = false;
  bool is_addition : 1 = false;  ///< a collective that language 1.5 lacks
};

Decimal microseconds(Time nanoseconds) {
  const auto units = static_cast<std::uint64_t>(nanoseconds);
  return units % 1000 == 0 ? Decimal{units / 1000, 0} : Decimal{units, 3};
}

/// By site.
std::vector<bool> grouped_statements(const ir::Program& program) {
  std::vector<bool> grouped(program.sites.size());
  ir::for_each_statement(program, [&](const ir::Statement& statement) {
    std::visit(
        [&](const auto& node) {
          if constexpr (requires { node.group_key; }) {
            grouped[statement.site] = node.group_key.has_value();
          }
        },
        statement.node);
  });
  return grouped;
}

class Perfetto final : public Exporter {
 public:
  explicit Perfetto(const Subject& subject)
      : subject_(subject),
        records_(scratch_folder_for(subject.output)),
        sources_(subject.compilation.program->sites.size()),
        is_grouped_(grouped_statements(*subject.compilation.program)) {
    subject.check_output(subject.output);
  }

  [[nodiscard]] std::filesystem::path scratch_folder() const override { return scratch_folder_for(subject_.output); }
  [[nodiscard]] bool wants_messages() const override { return true; }

  void on_step(const Step& step) override {
    const Event& event = step.event;
    if (event.kind == EventKind::kNewStatement) {
      return;
    }
    const Call* const call = step.calls.empty() ? nullptr : &step.calls.front();
    records_.add({.key = {subject_.nanoseconds(event.posted), kSlice, event.processor, step.sequence},
                  .posted = event.posted,
                  .end = step.end,
                  .amount = event.kind == EventKind::kAwait ? step.request_count() : event.amount,
                  .site = event.site,
                  .peer = static_cast<std::int32_t>(call != nullptr ? call->root : event.peer),
                  .tag = static_cast<std::int32_t>(step.group != nullptr ? step.group->members().size() : event.tag),
                  .name = event.name,
                  .kind = event.kind,
                  .routine = call != nullptr ? routine_of(event, *call) : Routine::kNone,
                  .form = event.form,
                  .op = event.op,
                  .asynchronous = event.asynchronous,
                  .completed = event.completed,
                  .in_warmup = event.in_warmup,
                  .is_addition = call != nullptr && (!is_in_language_1_5(event) || is_grouped_[event.site])});
  }

  void on_message(const Message& message) override {
    const Time start = subject_.nanoseconds(message.send_posted);
    // The last nanosecond of its way lies within a receive that waits for it.
    const Time posted = message.kind == Message::Kind::kInCollective ? 0 : subject_.nanoseconds(message.receive_posted);
    const Time finish = std::max({subject_.nanoseconds(message.arrival) - 1, posted, start + 1});
    records_.add({.key = {start, kDeparture, message.sender, message.number},
                  .posted = message.departure,
                  .end = message.arrival,
                  .amount = message.size,
                  .site = message.site,
                  .message_kind = message.kind});
    records_.add({.key = {finish, kArrival, message.receiver, message.number}, .message_kind = message.kind});
  }

  void write(const Totals& totals) override {
    Output out(subject_.output);
    out.print(R"({"displayTimeUnit":"ns","otherData":{"clock":)",
              subject_.is_timed ? R"("simulated")" : R"("logical; a tick is shown as a microsecond")",
              "},\"traceEvents\":[\n", R"({"ph":"M","pid":1,"tid":1,"name":"process_name","args":{"name":)",
              json_string(subject_.compilation.file.name()), "}}");
    for (Int processor = 0; processor < subject_.tasks; ++processor) {
      begin(out, "M", processor);
      out.print(R"(,"name":"thread_name","args":{"name":")", totals.name_of(processor), "\"}}");
      begin(out, "M", processor);
      out.print(R"(,"name":"thread_sort_index","args":{"sort_index":)", processor, "}}");
    }
    SortKey last;
    records_.drain([&](const Record& record) {
      const SortKey& key = record.key;
      if (key.rank() == kSlice) {
        write_slice(out, record, totals);
        return;
      }
      // Arrows that leave or reach a row together share a slice, or the row would be as deep as they are many.
      if (key.major() != last.major() || key.rank() != last.rank() || key.processor() != last.processor()) {
        begin(out, "X", key.processor());
        out.print(key.rank() == kArrival ? R"(,"name":"arrival")" : R"(,"name":"departure")", R"(,"cat":"arrow","ts":)",
                  microseconds(key.major()), R"(,"dur":0.001})");
      }
      last = key;
      write_flow(out, record);
    });
    out.print("\n]}\n");
    out.commit();
  }

 private:
  static void begin(Output& out, std::string_view phase, Int processor) {
    out.print(",\n{\"ph\":\"", phase, R"(","pid":1,"tid":)", processor + 1);
  }

  void write_slice(Output& out, const Record& record, const Totals& totals) {
    const Time end = record.completed ? record.end : totals.end;
    begin(out, "X", record.key.processor());
    out.print(R"(,"name":")", record.asynchronous ? "asynchronous " : "", plain_name(record.kind, record.form),
              is_local(record.kind) ? R"(","cat":"local","ts":)" : R"(","cat":"comm","ts":)",
              microseconds(record.key.major()), R"(,"dur":)",
              microseconds(subject_.nanoseconds(end) - record.key.major()), R"(,"args":{"line":)",
              subject_.site(record.site).line);
    std::string& source = sources_[record.site];
    out.print(R"(,"source":)", source.empty() ? source = json_string(source_line(subject_, record.site)) : source);
    switch (record.kind) {
      case EventKind::kSend:
      case EventKind::kReceive:
        out.print(record.kind == EventKind::kSend ? R"(,"to":)" : R"(,"from":)", record.peer, R"(,"tag":)", record.tag);
        [[fallthrough]];
      case EventKind::kMulticast:
      case EventKind::kGather:
      case EventKind::kScatter:
      case EventKind::kExchange:
      case EventKind::kReduce: out.print(R"(,"bytes":)", record.amount); break;
      case EventKind::kAwait: out.print(R"(,"requests":)", record.amount); break;
      case EventKind::kCompute:
      case EventKind::kSleep: out.print(R"(,"nanoseconds":)", record.amount); break;
      case EventKind::kAssignment: out.print(R"(,"task":)", record.peer); break;
      default: break;
    }
    if (has_root(record.routine)) {
      out.print(R"(,"root":)", record.peer);
    }
    write_additions(out, record);
    if (subject_.is_timed) {
      out.print(R"(,"begin_ps":)", record.posted, R"(,"end_ps":)", end);
    }
    out.print(record.in_warmup ? R"(,"warmup":true)" : "", record.completed ? "}}" : R"(,"stuck":true}})");
  }

  void write_additions(Output& out, const Record& record) const {
    constexpr std::array<std::string_view, 5> kOperators{"", "sum", "product", "minimum", "maximum"};
    if (record.is_addition) {
      out.print(R"(,"call":")", mpi_name(record.routine, record.asynchronous), R"(","members":)", record.tag);
    }
    if (record.op != Operator::kDefault) {
      out.print(R"(,"operator":")", kOperators[static_cast<std::size_t>(record.op)], "\"");
    }
    if (record.name != kUnnamed) {
      out.print(R"(,"named":)", json_string(subject_.compilation.program->operation_names[record.name - 1]));
    }
  }

  void write_flow(Output& out, const Record& record) const {
    constexpr std::array<std::string_view, 3> kNames{"message", "multicast", "collective"};
    const bool arrives = record.key.rank() == kArrival;
    begin(out, arrives ? "f" : "s", record.key.processor());
    out.print(R"(,"name":")", kNames[static_cast<std::size_t>(record.message_kind)], R"(","cat":"comm","ts":)",
              microseconds(record.key.major()), R"(,"id":)", record.key.sequence());
    if (arrives) {
      out.print(R"(,"bp":"e"})");
      return;
    }
    out.print(R"(,"args":{"line":)", subject_.site(record.site).line, R"(,"bytes":)", record.amount);
    if (subject_.is_timed) {
      out.print(R"(,"departure_ps":)", record.posted, R"(,"arrival_ps":)", record.end);
    }
    out.print("}}");
  }

  const Subject& subject_;
  ExternalSort<Record> records_;
  std::vector<std::string> sources_;  ///< by site, as JSON, once needed
  std::vector<bool> is_grouped_;
};

}  // namespace

std::unique_ptr<Exporter> make_perfetto(const Subject& subject) { return std::make_unique<Perfetto>(subject); }

}  // namespace parlance::trace
