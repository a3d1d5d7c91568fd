#pragma once

#include <optional>
#include <vector>

#include "runtime/plan/buffer_choice.h"
#include "runtime/plan/collective_shapes.h"
#include "runtime/plan/loops.h"
#include "runtime/plan/pending.h"
#include "runtime/plan/planner.h"
#include "runtime/plan/recorder.h"

namespace parlance::plan {

struct Identity {
  Int processor = 0;
  Int num_tasks = 1;
  Int seed = 0;
  Nodes nodes = {};
};

/// Makes one processor's plan, once through the program.
class Builder final : public Planner {
 public:
  Builder(const Identity& identity, values::DataFiles& files, Needs& needs, Recorder& recorder);

  /// Ends the program. Throws Error if an operation is still pending.
  void finish();

  /// Equal on all processors, unless they took different paths through the random tasks and assignments.
  [[nodiscard]] std::uint64_t shared_state() const;

  /// The calls that this processor must agree on with others.
  Ledger& ledger() { return ledger_; }

  [[nodiscard]] Int processor_of(Int task) const override { return mapping_.processor_of(task); }
  [[nodiscard]] Int task_of(Int processor) const override { return mapping_.task_of(processor); }
  values::RandomStream& random() override { return private_random_; }
  values::RandomStream& shared_random() override { return shared_random_; }
  values::DataFiles& files() override { return files_; }

  void send(Int receiver, const Message& message) override { transfer(true, receiver, message); }
  void receive(Int sender, const Message& message) override { transfer(false, sender, message); }
  void prefer_idle_buffers() override { buffers_.prefer_idle(); }
  void await(NameId name) override;

  void synchronize(const TaskSet& tasks, bool asynchronous, NameId name) override;
  void add_multicast_sender(Int sender, const TaskSet& receivers, const Message& message) override;
  void multicast() override;
  void reduce(const TaskSet& contributors, const TaskSet& receivers, const Reduction& reduction) override;
  void gather(const TaskSet& senders, const TaskSet& receivers, const BlockSizes& sizes,
              const Message& message) override;
  void scatter(Int sender, const TaskSet& receivers, const BlockSizes& sizes, const Message& message) override;
  void exchange(const TaskSet& tasks, const Message& message) override;

  void output(std::initializer_list<Int> captured, Action action) override;
  void log(std::initializer_list<Int> captured, Action action) override;
  void expect(std::initializer_list<Int> captured, Action action) override;
  void execute(std::initializer_list<Int> captured, Action action) override;
  void compute_aggregates() override;
  void end_table() override { add(Mark::kEndTable); }
  void end_shared_table() override;

  void reset_counters() override { add(Mark::kResetCounters); }
  void store_counters() override { add(Mark::kStoreCounters); }
  void restore_counters() override { add(Mark::kRestoreCounters); }

  void compute(const Duration& duration) override;
  void sleep(const Duration& duration) override;
  void touch(const Touch& touch) override;
  void touch_all_buffers() override { add(TouchBuffer{}); }
  void touch_current_buffer() override { touch_buffer(buffers_.lowest_idle(0)); }
  void touch_buffer(Int number) override;

  void assign(Int task, Int processor) override;
  Int random_task(Int low, Int high, Int excluded) override;
  void begin_branch(Int takers) override;
  void end_branch() override { branch_is_partial_.pop_back(); }

  void begin_repeat(const Repetitions& repetitions) override;
  bool next_iteration() override;
  void step() override { recorder_.step(); }
  void begin_timed_loop(const TimeLimit& limit) override;
  void end_timed_loop() override;
  bool begin_until(const UntilKnown& loop) override;

 private:
  struct CountedLoop {
    SiteId site = 0;
    Repetitions repetitions;
    bool warming_up = false;
    FoldingLoop phase;
  };

  struct TimedLoop {
    SiteId site = 0;
    Recorder::Position start;
    std::uint64_t pending_digest = 0;
    bool is_until = false;
  };

  template <typename Kind>
  void add(Kind kind, std::uint64_t weight = 1) {
    recorder_.add({site_, std::move(kind)}, weight);
  }

  /// Calls `plan_one` for each of `count` operations, or just once if they are all the same.
  template <typename PlanOne>
  void add_each(Int count, bool all_the_same, PlanOne plan_one) {
    if (all_the_same && count > 1) {
      ledger_.open();
      plan_one();
      ledger_.close(count);
      add(Repeat{.length = 1, .count = count});
      return;
    }
    for (Int i = 0; i < count; ++i) {
      plan_one();
    }
  }

  void transfer(bool sends, Int peer, const Message& message);
  void add_collective(const TaskSet& tasks, decltype(Collective::kind) kind, Timing timing);

  /// Adds `count` calls, for each of which `make` chooses buffers.
  template <typename Make>
  void add_calls(const TaskSet& tasks, Int count, const Message& message, Make make);

  Exchange exchange_for(const MulticastRound& round);
  Exchange uniform_exchange(Int members, const Message& message);
  void add_blocks(const BlockShape& shape, bool scatters, const Message& message);
  [[nodiscard]] Proof proof_of(const TaskSet& contributors, const TaskSet& receivers) const;
  void begin_open_loop(BeginTimedLoop begin);
  void perform(Perform::Kind kind, std::initializer_list<Int> captured, Action action);
  void require_all_tasks(const char* what) const;
  [[nodiscard]] Carried carried() const;

  Int processor_;
  values::DataFiles& files_;
  Needs& needs_;
  Recorder& recorder_;
  values::RandomStream private_random_;
  values::RandomStream shared_random_;
  Mapping mapping_;
  Mapping recorded_mapping_;
  BufferChoice buffers_;
  Pending pending_;
  Ledger ledger_;
  int warmup_depth_ = 0;
  std::vector<MulticastSender> multicast_senders_;
  std::vector<bool> branch_is_partial_;
  std::vector<CountedLoop> loops_;
  std::optional<TimedLoop> timed_loop_;
};

}  // namespace parlance::plan
