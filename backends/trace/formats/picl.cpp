// PICL's records of entries and exits, by time. An event that never completes is left out.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

#include "backends/trace/files/external_sort.h"
#include "backends/trace/files/output.h"
#include "backends/trace/formats/formats.h"
#include "backends/trace/invocations.h"
#include "backends/trace/text.h"
#include "backends/trace/unrolling.h"

namespace parlance::trace {
namespace {

using collectives::Kind;

/// Positive numbers are the user's: first those of local events.
enum Code : std::int16_t {
  kSend = -21,
  kAsynchronousSend = -27,
  kAwaitSend = -31,
  kReceive = -52,
  kAsynchronousReceive = -57,
  kAwaitReceive = -61,
  kBarrier = -402,
  kReduceToAll = -782,
  kBroadcast = -785,
  kReduceToOne = -790,
  kTracing = -901,
  kText = -911,
  kAwaitCollective = 100,  ///< and above it, by Routine, the start of one
};

struct Data {
  std::uint8_t count = 0;  ///< a fourth is the peer's process, which is 0
  bool ends_with_group = false;
  std::array<Int, 3> values{};  ///< of kText, where its words are in the scratch file
};

struct Record {
  SortKey key;
  std::array<Int, 3> values{};
  std::int16_t code = 0;
  std::uint8_t count = 0;
  bool ends_with_group = false;
  bool is_entry = false;
};

/// Seconds, with a digit more than it takes to tell ticks apart, or with every picosecond.
class Clock {
 public:
  Clock(Int frequency, int extra_decimals) : frequency_(static_cast<std::uint64_t>(frequency)) {
    for (; scale_ < frequency_; scale_ *= 10) {
      ++decimals_;
    }
    for (int i = 0; i < extra_decimals; ++i, scale_ *= 10) {
      ++decimals_;
    }
    whole_factor_ = scale_ % frequency_ == 0 ? scale_ / frequency_ : 0;
  }

  [[nodiscard]] Decimal seconds(Time time) const {
    const auto wide = static_cast<unsigned __int128>(time);
    return {whole_factor_ != 0 ? wide * whole_factor_ : (wide * scale_ + frequency_ / 2) / frequency_, decimals_};
  }

 private:
  std::uint64_t frequency_;
  std::uint64_t scale_ = 1;
  std::uint64_t whole_factor_ = 0;
  int decimals_ = 0;
};

class Picl final : public Exporter {
 public:
  Picl(const Subject& subject, const PiclStyle& style)
      : subject_(subject),
        style_(style),
        clock_(subject.is_timed ? interpret::kPicosecondsInSecond : style.frequency, style.is_original ? 1 : 0),
        records_(scratch_folder_for(subject.output)),
        texts_(scratch_folder_for(subject.output)),
        last_done_(static_cast<std::size_t>(subject.tasks)) {
    subject.check_output(subject.output);
  }

  [[nodiscard]] std::filesystem::path scratch_folder() const override { return scratch_folder_for(subject_.output); }
  [[nodiscard]] bool wants_outputs() const override { return true; }
  void on_output(std::string_view text) override { output_ = text; }

  void on_step(const Step& step) override {
    const Event& event = step.event;
    if (!event.completed) {
      return;
    }
    Time& last_done = last_done_[static_cast<std::size_t>(event.processor)];
    last_done = std::max(last_done, event.done);
    next_entry_ = event.posted;
    const Data message{4, false, {event.amount, type_of(event.tag), event.peer}};
    const Data source{3, false, {type_of(event.tag), event.peer}};
    if (event.kind == EventKind::kSend) {
      event.asynchronous ? add(step, kAsynchronousSend, message, request(step.request)) : add(step, kSend, message, {});
    } else if (event.kind == EventKind::kReceive) {
      event.asynchronous ? add(step, kAsynchronousReceive, source, request(step.request))
                         : add(step, kReceive, source, message);
    } else if (event.kind == EventKind::kAwait) {
      add_await(step);
    } else if (event.asynchronous) {
      add_start(step, step.calls.front());
    } else if (event.kind == EventKind::kMulticast || event.kind == EventKind::kGather ||
               event.kind == EventKind::kScatter || event.kind == EventKind::kExchange) {
      add_blocks(step);
    } else if (event.kind == EventKind::kOutput) {
      add_output(step);
    } else if (!is_local(event.kind)) {
      std::ranges::for_each(step.calls, [&](const Call& call) { add_call(step, call); });
    } else if (style_.has_local_events && event.kind != EventKind::kNewStatement) {
      add(step, static_cast<int>(event.kind) + 1, {}, {});
    }
  }

  void write(const Totals& totals) override {
    for (Int processor = 0; processor < subject_.tasks; ++processor) {
      const Time end = last_done_[static_cast<std::size_t>(processor)] + (subject_.is_timed ? 0 : 1);
      records_.add({.key = {end, 0, processor, SortKey::kLastSequence}, .code = kTracing});
    }
    Output out(subject_.output);
    for (const Group* group : subsets_.put_in_order()) {
      out.print("-202 -812 ", clock_.seconds(0), " -1 -1 ", group->members().size() + 1, " 2 ",
                subsets_.place_of(group->number()));
      for (const Int member : group->members()) {
        out.print(" ", member);
      }
      out.print("\n");
    }
    for (Int processor = 0; processor < subject_.tasks; ++processor) {
      out.print("-3 ", Int{kTracing}, " ", clock_.seconds(0), " ", processor, " 0 0\n");
    }
    records_.drain([&](const Record& record) { write_record(out, record, totals); });
    out.commit();
  }

 private:
  static constexpr Int kEverybody = -1;

  /// Stands for the first that the program does not use, until that is known.
  static constexpr Int kUnusedTag = -2;

  static Data request(Int number) { return {1, false, {number}}; }
  [[nodiscard]] Int type_of(Int tag) const { return style_.is_original ? 1 : tag; }

  /// Of several in one step, each begins where the last one ended.
  void add(const Step& step, int code, const Data& entry, const Data& exit, std::optional<Time> until = {}) {
    const auto add_record = [&](Time time, const Data& data, bool is_entry) {
      records_.add({{time, 0, step.event.processor, step.sequence},
                    data.values,
                    static_cast<std::int16_t>(code),
                    data.count,
                    data.ends_with_group,
                    is_entry});
    };
    add_record(next_entry_, entry, true);
    next_entry_ = until.value_or(step.event.done);
    add_record(next_entry_, exit, false);
  }

  void add_await(const Step& step) {
    step.for_each_request([&](const Request& each, Int /*index*/) {
      if (each.is_collective() || each.sends) {
        add(step, each.sends ? kAwaitSend : kAwaitCollective, request(each.number), {});
      } else {
        add(step, kAwaitReceive, request(each.number), {4, false, {each.size, type_of(each.tag), each.peer}});
      }
    });
  }

  void add_blocks(const Step& step) {
    const Blocks blocks = blocks_of(step.event, step.calls.front());
    const Int type = type_of(kUnusedTag);
    for (const Block& block : blocks.sent) {
      const bool is_last = &block == &blocks.sent.back() && blocks.received.empty();
      add(step, kSend, {4, false, {block.bytes, type, block.peer}}, {}, is_last ? step.event.done : step.event.posted);
    }
    for (const Block& block : blocks.received) {
      add(step, kReceive, {3, false, {type, block.peer}}, {4, false, {block.bytes, type, block.peer}});
    }
  }

  Int note_group(const Event& event, const Call& call) {
    if (call.group->members().size() == subject_.tasks) {
      return kEverybody;
    }
    subsets_.note(*call.group, event);
    return call.group->number();
  }

  void add_start(const Step& step, const Call& call) {
    const Routine routine = routine_of(step.event, call);
    const Int group = note_group(step.event, call);
    add(step, kAwaitCollective + static_cast<int>(routine),
        {3, group != kEverybody, {step.event.amount, has_root(routine) ? call.root : -1, group}},
        request(step.request));
  }

  void add_call(const Step& step, const Call& call) {
    const Event& event = step.event;
    const Int group = note_group(event, call);
    const bool is_subset = group != kEverybody;
    const Int bytes_at_root = event.processor == call.root ? event.amount : -1;
    switch (call.kind) {
      case Kind::kBarrier: add(step, kBarrier, {1, is_subset, {group}}, {}); break;
      case Kind::kScan:
      case Kind::kReduceScatter:
      case Kind::kAllreduce:
        add(step, kReduceToAll, {2, is_subset, {event.amount, group}}, {1, is_subset, {group}});
        break;
      case Kind::kReduce:
        add(step, kReduceToOne, {3, is_subset, {event.amount, call.root, group}}, {1, false, {bytes_at_root}});
        break;
      default: add(step, kBroadcast, {3, is_subset, {bytes_at_root, call.root, group}}, {1, false, {event.amount}});
    }
  }

  void add_output(const Step& step) {
    std::istringstream stream(on_one_line(std::exchange(output_, {})));
    std::string descriptor = "%d";
    std::string words;
    Int count = 1;
    for (std::string word; stream >> word; ++count) {
      descriptor += " %s";
      words += " " + word;
    }
    const std::string fields =
        fmt::format("{} \"{}\" {}{}", count, descriptor, std::max<Int>(std::ssize(words) - 1, 0), words);
    add(step, kText, {0, false, {static_cast<Int>(texts_.size()), std::ssize(fields)}}, {});
    texts_.append(std::as_bytes(std::span(fields)));
  }

  void write_record(Output& out, Record record, const Totals& totals) {
    if (record.code > 0 && record.code < kAwaitCollective && style_.is_original) {
      std::int16_t& number = local_numbers_[static_cast<std::size_t>(record.code - 1)];
      record.code = number = number != 0 ? number : ++last_local_number_;
    }
    out.print(record.is_entry ? "-3 " : "-4 ", record.code, " ",
              clock_.seconds(record.key.major() + (style_.is_original ? 1 : 0)), " ", record.key.processor(), " 0 ");
    if (record.code == kText && record.is_entry) {
      std::string fields(static_cast<std::size_t>(record.values[1]), ' ');
      texts_.read(static_cast<std::uint64_t>(record.values[0]), std::as_writable_bytes(std::span(fields)));
      out.print(fields, "\n");
      return;
    }
    if (record.ends_with_group) {
      Int& group = record.values[record.count - 1U];
      group = subsets_.place_of(group);
    }
    std::ranges::replace(record.values, kUnusedTag, totals.unused_tag);
    out.print(record.count, record.count > 0 ? " 2" : "");
    for (std::size_t i = 0; i < record.count; ++i) {
      out.print(" ", i < record.values.size() ? record.values[i] : 0);
    }
    out.print("\n");
  }

  const Subject& subject_;
  PiclStyle style_;
  Clock clock_;
  ExternalSort<Record> records_;
  ScratchFile texts_;
  std::vector<Time> last_done_;
  UsedGroups subsets_;
  std::string output_;
  Time next_entry_ = 0;
  std::array<std::int16_t, interpret::kEventKinds> local_numbers_{};
  std::int16_t last_local_number_ = 0;
};

}  // namespace

std::unique_ptr<Exporter> make_picl(const Subject& subject, const PiclStyle& style) {
  return std::make_unique<Picl>(subject, style);
}

}  // namespace parlance::trace
