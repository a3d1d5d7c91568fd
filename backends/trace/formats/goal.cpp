// LogGOPSim's schedules: each rank's operations and what they wait for, without times.

#include <algorithm>
#include <map>
#include <tuple>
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
  bool is_aside = false;  ///< in an asynchronous collective, whose rounds follow each other but hold up only an await
  NameId name = kUnnamed;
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
    if (!record.is_aside) {
      follow(main_, record);
      aside_ = main_;
    } else {
      follow(aside_, record);
    }
    if (record.verb == Verb::kAwait) {
      for (auto& [name, pending] : pending_) {
        if (covers(record, name)) {
          depend_on_pending(pending, "l");
        }
      }
    } else if (record.order == Order::kAsynchronous || record.is_aside) {
      add_pending(pending_[record.name]);
    }
  }

 private:
  static constexpr std::size_t kMostPending = 1024;

  struct Labels {
    Int first = 1;
    Int last = 0;
  };

  /// Operations that follow one another.
  struct Chain {
    Labels latest;
    Labels awaited;                      ///< by the latest
    std::optional<NameId> latest_posts;  ///< if the latest is asynchronous, its name
    std::optional<NameId> awaited_posts;
  };

  struct Pending {
    std::vector<Labels> labels;
    Int join = 0;
  };

  static bool covers(const Record& record, NameId name) {
    return record.verb == Verb::kAwait && (record.name == kUnnamed || record.name == name);
  }

  void follow(Chain& chain, const Record& record) {
    if (record.order != Order::kWithPrevious) {
      chain.awaited = std::exchange(chain.latest, {label_, label_});
      chain.awaited_posts = std::exchange(
          chain.latest_posts, record.order == Order::kAsynchronous ? std::optional(record.name) : std::nullopt);
    }
    chain.latest.last = label_;
    if (chain.awaited_posts && covers(record, *chain.awaited_posts)) {
      return;
    }
    for (Int label = chain.awaited.first; label <= chain.awaited.last; ++label) {
      out_.print("l", label_, chain.awaited_posts ? " irequires l" : " requires l", label, "\n");
    }
  }

  void add_pending(Pending& pending) {
    if (!pending.labels.empty() && pending.labels.back().last == label_ - 1) {
      pending.labels.back().last = label_;
    } else {
      pending.labels.push_back({label_, label_});
    }
    // An operation that nothing but the next wait depends on stands in for a list that would grow without bound.
    if (pending.labels.size() == kMostPending) {
      out_.print("j", label_, ": calc 0\n");
      depend_on_pending(pending, "j");
      pending.join = label_;
    }
  }

  void depend_on_pending(Pending& pending, std::string_view prefix) {
    for (const Labels& labels : pending.labels) {
      for (Int label = labels.first; label <= labels.last; ++label) {
        out_.print(prefix, label_, " requires l", label, "\n");
      }
    }
    pending.labels.clear();
    if (pending.join > 0) {
      out_.print(prefix, label_, " requires j", std::exchange(pending.join, 0), "\n");
    }
  }

  Output& out_;
  Int unused_tag_;
  Int label_ = 0;
  Chain main_;
  Chain aside_;  ///< branches off the main chain's latest
  std::map<NameId, Pending> pending_;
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
                    event.asynchronous ? Order::kAsynchronous : Order::kBlocking, false, false, event.name, event.tag});
    } else if (event.kind == EventKind::kAwait && step.request_count() > 0) {
      records_.add({.key = key, .verb = Verb::kAwait, .name = event.name});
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
  /// Executions of one statement that are pending together must not take each other's messages.
  Int tag_of(const Event& event, const Call& call) {
    constexpr Int kTagsForStatement = 1024;
    const Int earlier =
        event.asynchronous ? started_[{event.site, call.group->number(), call.root, event.processor}]++ : 0;
    return event.site + std::ssize(subject_.compilation.program->sites) * (earlier % kTagsForStatement);
  }

  void unroll(const Event& event, const Call& call, const SortKey& key) {
    const Int tag = tag_of(event, call);
    const auto add = [&](Verb verb, const Block& block, Order order) {
      records_.add({key, block.bytes, static_cast<std::int32_t>(block.peer), verb, order, true, event.asynchronous,
                    event.name, tag});
    };
    if (event.asynchronous) {
      records_.add({.key = key, .verb = Verb::kCalculate});
    }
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
  std::map<std::tuple<SiteId, std::int32_t, Int, Int>, Int> started_;
};

}  // namespace

std::unique_ptr<Exporter> make_goal(const Subject& subject) { return std::make_unique<Goal>(subject); }

}  // namespace parlance::trace
