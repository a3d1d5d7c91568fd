#pragma once

#include <map>
#include <optional>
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
    std::uint64_t ledger;  ///< and the choice of buffers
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

  /// What the members of a call must agree on: its site, verb, root, size, members, roles and blocks.
  using CallKey = std::tuple<SiteId, Verb, Int, Int, plan::TaskSet, Roles, std::vector<Int>>;

  /// Bytes that a member touches or verifies around a collective.
  struct Handled {
    Int before = 0;
    Int after = 0;
  };

  /// Plans a loop's body once.
  using Iteration = std::function<void()>;

  /// One whose length is not known while planning.
  enum class OpenLoop : std::uint8_t { kNone, kTimed, kUntilKnown };

  struct Posting {
    std::int32_t processor;
    std::uint32_t operation;
    std::int32_t peer;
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
  void note_communication(const plan::TaskSet& tasks);
  void require_all_tasks(const char* what) const;

  // evaluator_control.cpp
  void plan(const ir::Assert& assertion);
  void plan(const ir::If& branch);
  void plan(const ir::Let& let);
  void plan(const ir::ForEach& loop);
  void plan(const ir::Repeat& loop);
  void plan(const ir::TimedLoop& loop);
  void plan_for(const plan::TaskSet& tasks, const std::function<void()>& planning);
  void plan_open_loop(OpenLoop kind, const std::function<void()>& planning);
  void plan_apart(const std::function<void()>& planning);
  void repeat(const Iteration& iteration, Int count, const LoopEdge& loop);
  void warm_up(const Iteration& iteration, const plan::Repetitions& repetitions);
  void repeat(const ir::Block& body, const plan::Repetitions& repetitions, const LoopEdge& loop);
  void repeat(const ir::Block& body, const plan::Repetitions& repetitions);
  [[nodiscard]] Carried carried() const;

  /// Tasks that are planned separately must still find each other, but only if they agree on the call.
  template <typename Detail>
  std::shared_ptr<Detail> shared_apart(const Operation& call, std::shared_ptr<Detail> own, const Roles& roles = {},
                                       const std::vector<Int>& blocks = {}) {
    if (apart_ == 0) {
      return own;
    }
    const CallKey key{
        call.site, call.verb, own->root, call.amount, own->members, roles, blocks.empty() ? own->sizes : blocks};
    return std::static_pointer_cast<Detail>(shared_apart_.try_emplace(key, own).first->second);
  }

  // evaluator_until.cpp
  void plan(const ir::RepeatUntilKnown& loop);
  plan::UntilKnown request_of(const ir::RepeatUntilKnown& loop);
  Iteration replaying(const Iteration& iteration);

  // evaluator_folding.cpp
  [[nodiscard]] bool folds() const { return setup_.fold_loops_after > 0; }
  [[nodiscard]] bool skips_iterations() const { return setup_.shorten_loops || folds(); }
  void bracket(LoopEdge loop, const std::function<void(LoopEdge&)>& planning);
  void fold(const Iteration& iteration, Int count, LoopEdge& loop);

  // evaluator_communication.cpp
  void plan(const ir::Transfer& transfer);
  void plan(const ir::Await& await);
  void prepare(Side& side, const plan::Message& message);
  void prepare(const ir::Transfer& transfer, Sides& sides, bool sends, bool receives);
  void post(const Posting& posting) {
    writer_.add(posting.processor, posting.operation, posting.peer);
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

  // evaluator_collectives.cpp
  void plan(const ir::Multicast& multicast);
  void plan(const ir::Gather& gather);
  void plan(const ir::Scatter& scatter);
  void plan(const ir::Exchange& exchange);
  void plan(const ir::Reduce& reduce);
  void plan(const ir::Synchronize& synchronize);
  void synchronize(const plan::TaskSet& tasks, bool asynchronous = false, NameId name = kUnnamed);

  /// `owners` are the members that have a block.
  void move_blocks(EventKind event, const plan::BlockShape& shape, const plan::TaskSet& owners,
                   const plan::Message& message);
  [[nodiscard]] Operation call_of(EventKind event, bool asynchronous, NameId name, Int amount) const;
  [[nodiscard]] Operation call_of(EventKind event, const plan::Message& message) const {
    return call_of(event, message.asynchronous, message.name, message.size);
  }

  /// From tasks to processors. `root` is -1 if there is none.
  [[nodiscard]] Collective collective_of(const plan::TaskSet& tasks, Int root) const;
  [[nodiscard]] Collective collective_of(const plan::BlockShape& shape) const;
  void for_each_active(const plan::TaskSet& processors,
                       const std::function<void(Int task, collectives::Member)>& visit);
  void declare(const Operation& call, Int count);

  // evaluator_meetings.cpp
  void meet(Operation call, Meeting meeting, Int count, const std::function<int(Int task)>& role_of,
            const Roles& roles = {});
  void meet_for_barrier(const Operation& call, const plan::TaskSet& tasks);
  void meet_for_reduction(const Operation& call, const plan::TaskSet& contributors, const plan::TaskSet& receivers,
                          const plan::Reduction& reduction);
  void meet_for_blocks(const Operation& call, const plan::BlockShape& shape, const plan::TaskSet& owners, Int count);
  void meet_for_multicast(const std::vector<plan::MulticastSender>& senders);
  void multicast_from(const plan::MulticastSender& sender);

  // evaluator_expansions.cpp
  [[nodiscard]] bool touching_takes_time() const { return costs_ && costs_->touch_per_byte > 0; }
  void expand(Operation call, std::shared_ptr<Expansion> expansion, Int count,
              const std::function<Handled(Int task, collectives::Member)>& share_of);
  void expand_barrier(const Operation& call, const plan::TaskSet& tasks);
  void expand_broadcast(const plan::MulticastRound& round);
  void expand_multicasts(const plan::MulticastRound& round);
  void expand_blocks(const Operation& call, const plan::BlockShape& shape, const plan::Message& message);
  void expand_reduction(const Operation& call, const plan::TaskSet& contributors, const plan::TaskSet& receivers,
                        const plan::Reduction& reduction);

  // evaluator_machine.cpp
  void plan_batches(Operation begin, Operation meeting, const Iteration& iteration);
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
  void plan(const ir::Expect& expect);
  void perform(EventKind event, const plan::TaskSet& tasks);
  void open_tables(const plan::TaskSet& tasks);
  void plan_local(const ir::Tasks& tasks, std::optional<EventKind> event, const std::function<Int()>& amount,
                  const plan::TouchRegion* touch = nullptr);
  void end_table(const ir::Sentence& sentence);

  const ir::Program& program_;
  const Setup& setup_;
  std::optional<Costs> costs_;
  PlanWriter& writer_;
  Selector::Pulse pulse_;
  Scope scope_;
  Selector selector_;
  Foresight foresight_;
  Ledger ledger_;
  bool has_asynchronous_collective_;
  bool tests_values_;  ///< so some are computed even if nobody takes them
  std::uint32_t sentence_ = 0;
  const ir::Statement* statement_ = nullptr;
  SiteId site_ = 0;
  std::vector<std::optional<Traits>> traits_;  ///< by site
  std::vector<bool> is_used_;                  ///< by variable
  std::vector<Selection> selections_;

  /// The tasks whose share is being planned: fewer than all under MY TASK, or in a loop that drew its count.
  plan::TaskSet active_;
  int apart_ = 0;  ///< loops around this point that are planned separately for tasks that drew differently
  std::map<CallKey, std::shared_ptr<Collective>> shared_apart_;
  Int loops_bracketed_ = 0;
  Int partial_collectives_ = 0;  ///< planned for only some tasks, so their other members may lie outside a loop
  OpenLoop open_loop_ = OpenLoop::kNone;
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
