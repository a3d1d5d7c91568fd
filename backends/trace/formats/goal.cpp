// LogGOPSim's schedules: each rank's operations and what they wait for, without times.

#include <algorithm>
#include <utility>

#include "backends/trace/files/external_sort.h"
#include "backends/trace/files/output.h"
#include "backends/trace/formats/formats.h"
#include "backends/trace/unrolling.h"

namespace parlance::trace {
namespace {

enum class Verb : std::uint8_t { kSend, kReceive, kCalculate, kAwait };

enum class Order : std::uint8_t {
  kBlocking,
  kAsynchronous,
  kWithPrevious,  ///< the second half of a collective's round
};

struct Record {
  SortKey key;
  Int amount = 0;  ///< bytes or nanoseconds
  std::int32_t peer = 0;
  Verb verb{};
  Order order{};
  bool is_in_collective = false;
  Int tag = 0;  ///< in a collective, above the first that the program does not use
};

/// Writes one rank's operations, which are labelled l1, l2, ...
class RankWriter {
 public:
  RankWriter(Output& out, Int unused_tag) : out_(out), unused_tag_(unused_tag) {}

  void write(const Record& record) {
    out_.print("l", ++label_);
    const Int tag = record.tag + (record.is_in_collective ? unused_tag_ : 0);
    switch (record.verb) {
      case Verb::kSend: out_.print(": send ", record.amount, "b to ", record.peer, " tag ", tag, "\n"); break;
      case Verb::kReceive: out_.print(": recv ", record.amount, "b from ", record.peer, " tag ", tag, "\n"); break;
      default: out_.print(": calc ", record.amount, "\n");
    }
    if (record.order != Order::kWithPrevious) {
      awaited_ = std::exchange(latest_, {label_, label_});
      awaits_start_ = std::exchange(is_latest_asynchronous_, record.order == Order::kAsynchronous);
    }
    latest_.last = label_;
    if (record.verb != Verb::kAwait || !awaits_start_) {
      depend_on(awaited_, awaits_start_ ? " irequires l" : " requires l");
    }
    if (record.verb == Verb::kAwait) {
      depend_on_pending("l", label_);
    } else if (record.order == Order::kAsynchronous && !pending_.empty() && pending_.back().last == label_ - 1) {
      pending_.back().last = label_;
    } else if (record.order == Order::kAsynchronous) {
      pending_.push_back({label_, label_});
    }
    // An operation that nothing but the next wait depends on stands in for a list that would grow without bound.
    if (pending_.size() == kMostPending) {
      out_.print("j", label_, ": calc 0\n");
      depend_on_pending("j", label_);
      pending_join_ = label_;
    }
  }

 private:
  static constexpr std::size_t kMostPending = 1024;

  struct Labels {
    Int first = 1;
    Int last = 0;
  };

  void depend_on(const Labels& labels, std::string_view how) {
    for (Int label = labels.first; label <= labels.last; ++label) {
      out_.print("l", label_, how, label, "\n");
    }
  }

  void depend_on_pending(std::string_view prefix, Int dependent) {
    for (const Labels& labels : pending_) {
      for (Int label = labels.first; label <= labels.last; ++label) {
        out_.print(prefix, dependent, " requires l", label, "\n");
      }
    }
    pending_.clear();
    if (pending_join_ > 0) {
      out_.print(prefix, dependent, " requires j", std::exchange(pending_join_, 0), "\n");
    }
  }

  Output& out_;
  Int unused_tag_;
  Int label_ = 0;
  Labels latest_;
  Labels awaited_;  ///< by the latest
  bool is_latest_asynchronous_ = false;
  bool awaits_start_ = false;
  std::vector<Labels> pending_;
  Int pending_join_ = 0;
};

class Goal final : public Exporter {
 public:
  explicit Goal(const Subject& subject) : subject_(subject), records_(scratch_folder_for(subject.output)) {
    subject.check_output(subject.output);
  }

  [[nodiscard]] std::filesystem::path scratch_folder() const override { return scratch_folder_for(subject_.output); }

  void on_step(const Step& step) override {
    const Event& event = step.event;
    const SortKey key = SortKey::by_processor(event.processor, step.sequence);
    if (event.kind == EventKind::kSend || event.kind == EventKind::kReceive) {
      records_.add({key, event.amount, static_cast<std::int32_t>(event.peer),
                    event.kind == EventKind::kSend ? Verb::kSend : Verb::kReceive,
                    event.asynchronous ? Order::kAsynchronous : Order::kBlocking, false, event.tag});
    } else if (event.kind == EventKind::kAwait && step.requests->count(event.processor) > 0) {
      records_.add({.key = key, .verb = Verb::kAwait});
    } else if (event.kind == EventKind::kCompute || event.kind == EventKind::kSleep) {
      records_.add({.key = key, .amount = std::max<Int>(event.amount, 0), .verb = Verb::kCalculate});
    } else if (event.kind == EventKind::kTouch && subject_.is_timed) {
      const Time half = interpret::kPicosecondsInNanosecond / 2;
      records_.add(
          {.key = key, .amount = subject_.nanoseconds(event.done - event.posted + half), .verb = Verb::kCalculate});
    }
    for (const Call& call : step.calls) {
      unroll(event, call, key);
    }
  }

  void write(const Totals& totals) override {
    Output out(subject_.output);
    out.print("num_ranks ", subject_.tasks, "\n");
    Int rank = -1;
    std::optional<RankWriter> writer;
    const auto advance_to = [&](Int wanted) {
      while (rank < wanted) {
        out.print(rank < 0 ? "" : "}\n", "\nrank ", rank + 1, " {\n");
        writer.emplace(out, totals.unused_tag);
        ++rank;
      }
    };
    records_.drain([&](const Record& record) {
      advance_to(record.key.processor());
      writer->write(record);
    });
    advance_to(subject_.tasks - 1);
    out.print("}\n");
    out.commit();
  }

 private:
  void unroll(const Event& event, const Call& call, const SortKey& key) {
    const auto add = [&](Verb verb, const Block& block, Order order) {
      records_.add({key, block.bytes, static_cast<std::int32_t>(block.peer), verb, order, true, event.site});
    };
    for_each_round(event, call, [&](const std::optional<Block>& sent, const std::optional<Block>& received) {
      if (received) {
        add(Verb::kReceive, *received, Order::kBlocking);
      }
      if (sent) {
        add(Verb::kSend, *sent, received ? Order::kWithPrevious : Order::kBlocking);
      }
    });
  }

  const Subject& subject_;
  ExternalSort<Record> records_;
};

}  // namespace

std::unique_ptr<Exporter> make_goal(const Subject& subject) { return std::make_unique<Goal>(subject); }

}  // namespace parlance::trace
