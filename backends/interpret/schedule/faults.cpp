#include "backends/interpret/schedule/faults.h"

#include <fmt/core.h>

#include <algorithm>

#include "backends/interpret/schedule/disagreement.h"
#include "backends/interpret/schedule/folding.h"
#include "backends/interpret/schedule/wait_graph.h"
#include "backends/interpret/schedule/wait_words.h"
#include "runtime/values/wording.h"

namespace parlance::interpret {
namespace {

using source::Diagnostic;

constexpr std::size_t kMostOfOneKind = 5;
constexpr std::size_t kMostNotes = 12;

class Finder {
 public:
  Finder(const Board& board, const ir::Compilation& compilation, const std::string& noun)
      : board_(board), compilation_(compilation), noun_(noun) {}

  std::vector<Diagnostic> find(bool plan_is_whole) {
    const WaitGraph graph(board_, plan_is_whole);
    add_clashes();
    std::vector<bool> is_explained(board_.tasks().size());
    const auto explain = [&](std::span<const Wait> waits) {
      for (const Wait& wait : waits) {
        is_explained[static_cast<std::size_t>(wait.processor)] = true;
      }
    };
    for (const std::vector<Wait>& cycle : graph.cycles(kMostOfOneKind)) {
      add_deadlock(cycle);
      explain(cycle);
    }
    if (plan_is_whole) {
      const std::vector<Wait> abandoned = graph.abandoned();
      add_abandoned(abandoned);
      explain(abandoned);
      std::vector<Wait> others = graph.all();
      std::erase_if(others, [&](const Wait& wait) { return is_explained[static_cast<std::size_t>(wait.processor)]; });
      for (const source::Label& note : notes_on(others, "also stuck: ")) {
        faults_.front().labels.push_back(note);
      }
    }
    add_mismatches();
    if (plan_is_whole) {
      add_never_awaited();
      add_never_received();
      add_never_started();
    }
    return std::move(faults_);
  }

 private:
  /// Situations that are the same but for the tasks in them: by site and words.
  using Situations = std::map<std::pair<SiteId, std::string>, std::vector<Involvement>>;

  [[nodiscard]] Diagnostic fault_at(SiteId site, const char* kind, std::string message, const char* cure) const {
    return source::diagnostic_at(compilation_.file, compilation_.program->sites[site], source::Severity::kError, kind,
                                 std::move(message), cure);
  }

  [[nodiscard]] source::Label note_at(SiteId site, std::string message) const {
    return {fault_at(site, "", "", "").location, std::move(message)};
  }

  static void cut_short(std::vector<source::Label>& notes) {
    if (notes.size() > kMostNotes) {
      notes[kMostNotes - 1].message = fmt::format("and {} more like these", notes.size() - kMostNotes + 1);
      notes.resize(kMostNotes);
    }
  }

  [[nodiscard]] std::vector<source::Label> notes_on(std::span<const Wait> waits, const char* prefix) const {
    // Sizes that differ from task to task would give each a note of its own.
    std::map<std::tuple<SiteId, EventKind, bool>, std::vector<const Wait*>> alike;
    for (const Wait& wait : waits) {
      alike[{wait.site, wait.event, wait.in_await}].push_back(&wait);
    }
    std::vector<source::Label> notes;
    for (const auto& entry : alike) {
      const Wait& first = *entry.second[0];
      std::vector<Involvement> involvements;
      bool sizes_differ = false;
      for (const Wait* wait : entry.second) {
        involvements.push_back({wait->processor, wait->peer});
        sizes_differ = sizes_differ || wait->size != first.size;
      }
      std::string predicate = predicate_of(first);
      if (const std::size_t size_at = predicate.find(" of ");
          sizes_differ && !is_collective(first) && size_at != std::string::npos) {
        predicate.erase(size_at, predicate.rfind(' ') - size_at);
      }
      for (const Fold& one : fold(involvements, noun_)) {
        notes.push_back(note_at(first.site, fmt::format("{}{} {} {}", prefix, one.tasks, predicate, one.peer)));
      }
    }
    cut_short(notes);
    return notes;
  }

  void add_deadlock(std::span<const Wait> cycle) {
    constexpr std::size_t kLongestWholeCycle = 6;
    std::string order;
    for (std::size_t i = 0; i < cycle.size(); ++i) {
      const bool is_shown = cycle.size() <= kLongestWholeCycle || i < 3 || i + 1 == cycle.size();
      order += is_shown ? fmt::format("{} --> ", cycle[i].processor) : i == 3 ? "... --> " : "";
    }
    order += std::to_string(cycle[0].processor);
    const bool is_mismatch = std::ranges::all_of(cycle, is_collective);
    Diagnostic fault = fault_at(
        cycle[0].site, is_mismatch ? "collective-mismatch" : "deadlock",
        fmt::format("deadlock{}: {}: {}", is_mismatch ? " in mismatched collectives" : "",
                    cycle.size() == 1 ? "a " + noun_ + " waits for itself"
                                      : fmt::format("{} {}s wait for each other in a cycle", cycle.size(), noun_),
                    order),
        cure_for(cycle));
    // A long cycle keeps its order too: only neighbours that do the same are folded.
    for (std::size_t start = 0, end = 0; start < cycle.size(); start = end) {
      const auto is_alike = [&](const Wait& wait) {
        return wait.site == cycle[start].site && wait.event == cycle[start].event &&
               (cycle.size() > kMostNotes * kMostNotes ||
                wait.peer - wait.processor == cycle[start].peer - cycle[start].processor);
      };
      for (end = start + 1; cycle.size() > kLongestWholeCycle && end < cycle.size() && is_alike(cycle[end]);) {
        ++end;
      }
      if (fault.labels.size() == kMostNotes) {
        fault.labels.push_back(note_at(cycle[start].site, fmt::format("and {} more steps", cycle.size() - start)));
        break;
      }
      std::ranges::move(notes_on(cycle.subspan(start, end - start), ""), std::back_inserter(fault.labels));
    }
    if (is_mismatch && cycle.size() > 1 && cycle[0].collective != nullptr && cycle[1].collective != nullptr) {
      if (const auto words = disagreement({cycle[0].processor, *cycle[0].collective},
                                          {cycle[1].processor, *cycle[1].collective}, noun_)) {
        fault.labels.push_back(note_at(cycle[1].site, *words));
      }
    }
    faults_.push_back(std::move(fault));
  }

  void add_clashes() {
    for (const auto& [sites, callers] : board_.call_order().clashes()) {
      const auto& [one, other] = callers;
      const auto starts = [&](const Caller& caller) {
        return fmt::format("{} {} starts {}", noun_, caller.processor, collective_words(caller.operation));
      };
      std::vector notes{note_at(sites.first, starts(one)), note_at(sites.second, "at the same turn " + starts(other))};
      if (const auto words = disagreement(one, other, noun_)) {
        notes.push_back(note_at(sites.second, *words));
      }
      add_folded(sites.first, "collective-mismatch", "collectives in different orders", std::move(notes),
                 "let all members start their collectives in the same order, the asynchronous ones too");
    }
  }

  /// Any other fault would explain it.
  void add_never_started() {
    Situations situations;
    for (const Execution* execution : faults_.empty() ? board_.shares().unfilled() : std::vector<const Execution*>()) {
      collectives::Member member = 0;
      for (const Int processor : execution->collective->members) {
        if (!execution->is_started_by(member++)) {
          situations[{execution->operation.site,
                      fmt::format("{{0}} ends without starting {} that other members have started",
                                  collective_words(execution->operation))}]
              .push_back({processor, 0});
        }
      }
    }
    add_situations(situations, "collective-mismatch", "mismatched collectives",
                   "let every member of the collective reach it");
  }

  void add_abandoned(std::span<const Wait> waits) {
    std::map<SiteId, std::vector<Wait>> by_site;
    for (const Wait& wait : waits) {
      by_site[wait.site].push_back(wait);
    }
    for (const auto& [site, here] : by_site) {
      std::vector<source::Label> notes = notes_on(here, "");
      for (source::Label& note : notes) {
        note.message += ", which has finished";
      }
      add_folded(site, "abandoned-wait", "abandoned wait", std::move(notes),
                 is_collective(here[0]) ? "let every member of the collective reach it"
                                        : "give the other task its side of the message, with the same tag and count");
    }
  }

  /// The first note becomes the message.
  void add_folded(SiteId site, const char* kind, const char* title, std::vector<source::Label> notes,
                  const char* cure) {
    const auto earlier = static_cast<std::size_t>(std::ranges::count(faults_, kind, &Diagnostic::kind));
    if (earlier >= kMostOfOneKind) {
      std::vector<source::Label>& last = faults_.back().labels;
      last.resize(last.size() - (++left_out_[kind] > 1 ? 1 : 0));
      last.push_back(
          note_at(site, fmt::format("and the like at {}", values::counted(left_out_[kind], "more statement"))));
      return;
    }
    cut_short(notes);
    Diagnostic& fault =
        faults_.emplace_back(fault_at(site, kind, fmt::format("{}: {}", title, notes[0].message), cure));
    fault.labels.assign(notes.begin() + 1, notes.end());
  }

  void add_mismatches() {
    for (const auto& [sites, mismatch] : board_.mismatches()) {
      const std::string more = mismatch.count > 1 ? fmt::format(" ({} such messages)", mismatch.count) : "";
      add_folded(
          sites.second, "size-mismatch", "message sizes differ",
          {note_at(sites.second, fmt::format("{0} {1} sends {2}, but {0} {3} receives {4}{5}", noun_, mismatch.sender,
                                             values::counted(mismatch.sent, "byte"), mismatch.receiver,
                                             values::counted(mismatch.expected, "byte"), more)),
           note_at(sites.first, "the message is sent here")},
          "give both sides the same size; messages with one tag meet their receives in order");
    }
  }

  /// `words` has a place for the tasks, and may have one for the peer.
  void add_situations(const Situations& situations, const char* kind, const char* title, const char* cure) {
    for (auto entry = situations.begin(); entry != situations.end();) {
      const SiteId site = entry->first.first;
      std::multimap<Int, const Situations::value_type*> by_first_task;
      for (; entry != situations.end() && entry->first.first == site; ++entry) {
        by_first_task.emplace(entry->second[0].task, &*entry);
      }
      std::vector<source::Label> notes;
      for (const auto& [task, situation] : by_first_task) {
        for (const Fold& one : fold(situation->second, noun_)) {
          notes.push_back(note_at(site, fmt::format(fmt::runtime(situation->first.second), one.tasks, one.peer)));
        }
      }
      add_folded(site, kind, title, std::move(notes), cure);
    }
  }

  [[nodiscard]] std::string words_for(const Pending& pending) const {
    Int collectives = 0;
    for (ShareId id = pending.last_share; id != kNoShare; id = board_.shares()[id].earlier) {
      ++collectives;
    }
    const std::string sends = values::counted(pending.sends, "asynchronous send");
    const std::string receives = values::counted(pending.receives, "asynchronous receive");
    const std::string others = values::counted(collectives, "asynchronous collective");
    return collectives == 0                        ? fmt::format("{} and {}", sends, receives)
           : pending.sends + pending.receives == 0 ? others
                                                   : fmt::format("{}, {} and {}", sends, receives, others);
  }

  void add_never_awaited() {
    Situations situations;
    bool are_plain_messages = true;
    for (std::int32_t processor = 0; processor < std::ssize(board_.tasks()); ++processor) {
      const bool ends = board_.tasks()[static_cast<std::size_t>(processor)].state == Task::kIdle;
      board_.for_each_pending(processor, [&](NameId name, const Pending& pending) {
        if (!pending.empty()) {
          are_plain_messages = are_plain_messages && name == kUnnamed && pending.last_share == kNoShare;
          situations[{pending.first_site,
                      fmt::format("{{0}} {} with {} pending", ends ? "ends" : "is stuck", words_for(pending))}]
              .push_back({processor, 0});
        }
      });
    }
    add_situations(situations, "never-awaited", "never awaited",
                   are_plain_messages
                       ? "every task that sends or receives asynchronously must reach an 'awaits completion' afterwards"
                       : "every task that starts an asynchronous operation must reach an 'awaits completion' "
                         "afterwards, either of that operation's name or of none");
  }

  void add_never_received() {
    Situations situations;
    const auto add = [&](SiteId site, Int count, const char* what, Int sender, Int receiver) {
      situations[{site, fmt::format("{{0}} sent {} that {{1}} never received", values::counted(count, what))}]
          .push_back({sender, receiver});
    };
    std::map<std::pair<std::int32_t, NameId>, Int> unmatched_receives;
    std::map<std::tuple<SiteId, std::int32_t, bool>, Int> to_this_receiver;
    std::int32_t current = 0;
    const auto settle = [&] {
      for (const auto& [key, count] : to_this_receiver) {
        add(std::get<0>(key), count, std::get<2>(key) ? board_.collective_noun() : "message", std::get<1>(key),
            current);
      }
      to_this_receiver.clear();
    };
    board_.mailboxes().for_each([&](std::int32_t receiver, const Posting& posting) {
      if (receiver != current) {
        settle();
        current = receiver;
      }
      // A send that waits for its receive has been reported as a wait.
      if (posting.flags == Posting::kIsSend) {
        ++to_this_receiver[{posting.site, posting.sender, posting.tag < 0}];
      }
      if (posting.flags == Posting::kAwaited) {
        ++unmatched_receives[{receiver, NameId{posting.owner}}];
      }
    });
    settle();
    // These have met an asynchronous receive, but no AWAIT has taken them.
    for (std::int32_t receiver = 0; receiver < std::ssize(board_.tasks()); ++receiver) {
      board_.for_each_pending(receiver, [&](NameId name, const Pending& pending) {
        if (pending.matched_sender == Pending::kNobody) {
          return;
        }
        const Int count = pending.receives - unmatched_receives[{receiver, name}];
        if (pending.matched_sender != Pending::kSeveral) {
          add(pending.first_site, count, "message", pending.matched_sender, receiver);
        } else {
          situations[{pending.first_site,
                      fmt::format("several {}s sent {} messages that {{0}} never received", noun_, count)}]
              .push_back({receiver, 0});
        }
      });
    }
    add_situations(situations, "never-received", "never received",
                   "give each message a receive with the same tag, and await the asynchronous ones");
  }

  const Board& board_;
  const ir::Compilation& compilation_;
  const std::string& noun_;
  std::vector<Diagnostic> faults_;
  std::map<std::string, Int> left_out_;
};

}  // namespace

std::vector<Diagnostic> find_faults(const Board& board, const ir::Compilation& compilation, const std::string& noun,
                                    bool plan_is_whole) {
  const bool all_is_settled = std::ranges::all_of(board.tasks(), [&](const Task& task) {
    bool is_settled = task.state == Task::kIdle;
    board.for_each_pending(static_cast<std::int32_t>(&task - board.tasks().data()),
                           [&](NameId, const Pending& pending) { is_settled = is_settled && pending.empty(); });
    return is_settled;
  });
  if (all_is_settled && board.call_order().clashes().empty() && board.shares().unfilled().empty() &&
      board.mailboxes().empty() && board.mismatches().empty()) {
    return {};
  }
  return Finder(board, compilation, noun).find(plan_is_whole);
}

}  // namespace parlance::interpret
