#pragma once

#include <map>
#include <optional>
#include <stdexcept>
#include <unordered_map>
#include <vector>

#include "backends/interpret/evaluate/foresight.h"
#include "backends/interpret/evaluate/ledger.h"
#include "backends/interpret/evaluate/plan_writer.h"
#include "backends/interpret/evaluate/selector.h"
#include "backends/interpret/interpreter.h"
#include "compiler/ir/walk.h"
#include "runtime/plan/collective_shapes.h"

namespace parlance::interpret {

/// Makes every processor's plan, a statement at a time, once through the program.
class Evaluator {
 public:
  /// `costs` are a modelled machine's, and absent in logical time.
  Evaluator(const ir::Program& program, const Setup& setup, std::optional<Costs> costs, values::DataFiles& files,
            PlanWriter& writer, Selector::Pulse pulse);

  /// Throws Error for a planning error, which belongs to `site()`.
  void plan();

  [[nodiscard]] SiteId site() const { return site_; }
  [[nodiscard]] std::uint32_t sentence() const { return sentence_; }
  [[nodiscard]] Foresight take_foresight() { return std::move(foresight_); }
  [[nodiscard]] bool reassigns() const { return reassigns_; }
  [[nodiscard]] const std::vector<Selection>& selections() const { return selections_; }
  [[nodiscard]] plan::TaskSet loggers() const;

 private:
  /// All that one iteration can hand on to the planning of the next.
  struct Carried {
    std::uint64_t private_draws;
    std::uint64_t shared_draws;
    std::uint64_t ledger;
    plan::Mapping mapping;

    bool operator==(const Carried&) const = default;
  };

  /// What is worked out once for each statement.
  struct Traits {
    ir::Uses uses;
    bool varies_by_task = false;  ///< its operands mention one of its task variables
  };

  /// One side of a SEND or RECEIVE, for the pair last seen.
  struct Side {
    bool sends = false;
    std::optional<Operation> shared;
    std::uint32_t operation = 0;
    Int count = 0;
    plan::Message message;
  };

  struct Sides {
    Side send{.sends = true};
    Side receive;
    bool are_paired = false;  ///< each message has its receive right here
  };

  /// A reduction's contributors and its receivers.
  using Roles = std::pair<plan::TaskSet, plan::TaskSet>;

  /// Bytes that a member touches or verifies around a collective.
  struct Handled {
    Int before = 0;
    Int after = 0;
  };

  struct Posting {
    std::int32_t processor;
    Entry entry;
    Int count;
  };

  // evaluator.cpp
  void plan(const ir::Block& block);
  const Traits& traits();
  void note_selection(bool somebody);
  plan::TaskSet active_among(const ir::Tasks& tasks);
  plan::TaskSet select(const ir::Tasks& tasks);
  [[nodiscard]] bool is_active(Int task) const { return active_.size() == setup_.tasks || active_.contains(task); }
  [[nodiscard]] Int processor_of(Int task) const { return scope_.mapping.processor_of(task); }
  void draw_as(Int task);
  void add_for(const plan::TaskSet& tasks, Operation operation, std::size_t extra_bytes = 0);
  void require_all_tasks(const char* what) const;

  // evaluator_control.cpp
  void plan(const ir::Assert& assertion);
  void plan(const ir::If& branch);
  void plan(const ir::Let& let);
  void plan(const ir::ForEach& loop);
  void plan(const ir::Repeat& loop);
  void plan(const ir::TimedLoop& loop);
  void plan_for(const plan::TaskSet& tasks, const std::function<void()>& planning);
  void plan_apart(const std::function<void()>& planning);
  void repeat(const ir::Block& body, Int count, const LoopEdge& loop);
  void repeat(const ir::Block& body, const plan::Repetitions& repetitions, const LoopEdge& loop);
  void repeat(const ir::Block& body, const plan::Repetitions& repetitions);
  [[nodiscard]] Carried carried() const;

  // evaluator_folding.cpp
  [[nodiscard]] bool folds() const { return setup_.fold_loops_after > 0; }
  [[nodiscard]] bool skips_iterations() const { return setup_.shorten_loops || folds(); }
  void bracket(LoopEdge loop, const std::function<void(LoopEdge&)>& planning);
  void fold(const ir::Block& body, Int count, LoopEdge& loop);

  // evaluator_communication.cpp
  void plan(const ir::Transfer& transfer);
  void plan(const ir::Multicast& multicast);
  void plan(const ir::Reduce& reduce);
  void plan(const ir::Synchronize& synchronize);
  void plan(const ir::Await& await);
  void prepare(Side& side, const plan::Message& message);
  void prepare(const ir::Transfer& transfer, Sides& sides, bool sends, bool receives);
  void post(const Posting& posting) {
    writer_.add(posting.processor, posting.entry.operation, posting.entry.peer);
    foresight_.note_communication(posting.processor, sentence_);
    if (posting.count > 1) {
      writer_.repeat_last(posting.processor, posting.count);
    }
  }
  void enter_in_ledger(const Side& side, Int sender, Int receiver, bool is_paired);
  plan::Message message_of(const ir::Message& message);
  plan::Place place_of(const ir::Place& place);
  std::int32_t code_of(const plan::Tag& tag);
  [[nodiscard]] Int shortened(Int count) const;
  void multicast_from(const plan::MulticastSender& sender);
  void meet(EventKind event, Meeting meeting, Int size, Int count, const std::function<int(Int task)>& role_of,
            const Roles& roles = {});
  void synchronize(const plan::TaskSet& tasks);

  // evaluator_machine.cpp
  [[nodiscard]] bool touching_takes_time() const { return costs_ && costs_->touch_per_byte > 0; }
  void expand(EventKind event, std::shared_ptr<Expansion> expansion, Int count,
              const std::function<Handled(Int task)>& handled);
  std::shared_ptr<Expansion> expansion_of(collectives::Kind kind, const plan::TaskSet& tasks, Int root,
                                          Int bytes) const;
  void expand_barrier(const plan::TaskSet& tasks);
  void expand_broadcast(const plan::MulticastRound& round);
  void expand_exchange(const plan::MulticastRound& round);
  void expand_reduction(const plan::TaskSet& contributors, const plan::TaskSet& receivers,
                        const plan::Reduction& reduction);
  void plan_trials(const ir::Block& body, Int nanoseconds, Int warmup_nanoseconds);
  void plan_buffer_touches(const ir::TouchBuffers& touch);

  // evaluator_local.cpp
  void plan(const ir::Output& output);
  void plan(const ir::Log& log);
  void plan(const ir::Execute& execute);
  void plan(const ir::ComputeAggregates& compute);
  void plan(const ir::ChangeCounters& change);
  void plan(const ir::Delay& delay);
  void plan(const ir::TouchRegion& touch);
  void plan(const ir::TouchBuffers& touch);
  void plan(const ir::Assign& assign);
  void perform(EventKind event, const plan::TaskSet& tasks);
  void plan_local(const ir::Tasks& tasks, std::optional<EventKind> event, const std::function<Int()>& amount,
                  const plan::TouchRegion* touch = nullptr);
  void end_table();

  template <typename Node>
  void plan(const Node& /*node*/) {
    throw std::logic_error("this statement cannot be interpreted yet");
  }

  const ir::Program& program_;
  const Setup& setup_;
  std::optional<Costs> costs_;
  PlanWriter& writer_;
  Selector::Pulse pulse_;
  Scope scope_;
  Selector selector_;
  Foresight foresight_;
  Ledger ledger_;
  std::uint32_t sentence_ = 0;
  const ir::Statement* statement_ = nullptr;
  SiteId site_ = 0;
  std::vector<std::optional<Traits>> traits_;  ///< by site
  std::vector<bool> is_used_;                  ///< by variable
  std::vector<Selection> selections_;

  /// The tasks whose share is being planned: fewer than all under MY TASK, or in a loop that drew its count.
  plan::TaskSet active_;
  int apart_ = 0;  ///< loops around this point that are planned separately for tasks that drew differently
  std::map<std::tuple<SiteId, Int, Int, plan::TaskSet, Roles>, std::shared_ptr<Meeting>> meetings_apart_;
  std::map<SiteId, std::shared_ptr<Trials>> trials_apart_;
  Int loops_bracketed_ = 0;
  Int partial_collectives_ = 0;  ///< planned for only some tasks, so their other members may lie outside a loop
  bool in_timed_loop_ = false;
  bool reassigns_ = false;
  plan::Mapping recorded_mapping_;

  values::RandomStream shared_random_;
  std::vector<values::RandomStream> private_random_;
  std::uint64_t private_draws_ = 0;  ///< statements that may have drawn
  std::unordered_map<std::string, std::int32_t> tag_codes_;
  std::vector<Posting> sends_;
  std::vector<std::pair<std::int32_t, plan::Message>> placed_sends_;
  std::vector<bool> has_logged_;
  std::vector<bool> has_open_table_;
  std::vector<std::int32_t> open_tables_;
};

}  // namespace parlance::interpret
