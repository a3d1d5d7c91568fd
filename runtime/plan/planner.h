#pragma once

// What an emitted program talks to. It is abstract so that the program compiles against no container.

#include <initializer_list>
#include <span>
#include <string_view>

#include "runtime/plan/grouping.h"
#include "runtime/plan/requests.h"
#include "runtime/plan/task_set.h"
#include "runtime/values/file_data.h"
#include "runtime/values/random.h"
#include "runtime/values/value_buffer.h"

namespace parlance::plan {

/// The hosts, numbered in the order of their lowest processors. Without a list, each processor is one.
struct Nodes {
  std::span<const std::int32_t> by_processor;
  Int count = 0;
};

/// What an expression can see, while planning and while running.
class Surroundings {
 public:
  Surroundings(const Surroundings&) = delete;
  Surroundings& operator=(const Surroundings&) = delete;

  [[nodiscard]] Int num_tasks() const { return num_tasks_; }
  [[nodiscard]] virtual Int processor_of(Int task) const = 0;
  [[nodiscard]] virtual Int task_of(Int processor) const = 0;
  [[nodiscard]] Int node_of(Int task) const;  ///< -1 if there is no such task
  [[nodiscard]] Int node_count() const { return nodes_.by_processor.empty() ? num_tasks_ : nodes_.count; }
  virtual values::RandomStream& random() = 0;
  virtual values::DataFiles& files() = 0;

 protected:
  explicit Surroundings(Int num_tasks) : num_tasks_(num_tasks) {}
  ~Surroundings() = default;

  Int num_tasks_;
  Nodes nodes_;
};

/// A processor's state as a run-time statement finds it.
class Moment : public Surroundings {
 public:
  /// The planning values that were passed along with the action.
  [[nodiscard]] Int captured(std::size_t index) const { return captured_[index]; }

  double elapsed_usecs() {
    clock_was_read_ = true;
    return static_cast<double>(elapsed_nanoseconds_) / 1000;
  }

  /// Embedded code runs on the clock, so it pays for a reading only if it asks for one.
  virtual void read_clock() = 0;

  /// Any counter but the clock.
  [[nodiscard]] virtual Int count(Counter counter) const = 0;
  virtual std::string_view value_of(std::string_view key) = 0;

  /// Adds to the line of an OUTPUTS.
  virtual void print(std::string_view text) = 0;
  virtual void print(double value) = 0;

  struct Column {
    std::uint32_t id;
    Aggregate aggregate;
    std::string_view heading;
    double percentile;
    std::span<const Across> across = {};
    bool is_watched = false;
    bool rank_is_decimal = false;
  };

  /// For a column whose heading and rank can never change.
  void log(const Column& column, double value) {
    if (!column_buffers_[column.id]->try_add(value)) [[unlikely]] {
      log_after_making_room(column, value);
    }
  }
  virtual void log_any(const Column& column, double value) = 0;

  /// What one execution of an EXPECTS has computed.
  struct Expected {
    double percentile = 0;
    double value = 0;
    double bound = 0;
    double tolerance = 0;
  };
  virtual void expect(std::uint32_t id, const Expected& expected, std::initializer_list<Int> variables) = 0;

 protected:
  using Surroundings::Surroundings;
  ~Moment() = default;

  virtual void log_after_making_room(const Column& column, double value) = 0;

  values::ValueBuffer* const* column_buffers_ = nullptr;  ///< by id; a full one until the column is reached
  const Int* captured_ = nullptr;
  Int elapsed_nanoseconds_ = 0;
  bool clock_was_read_ = false;
};

using Action = void (*)(Moment&);

/// Of the blocks of a GATHER or a SCATTER, by ascending task. If it is empty, all have the size of the message.
using BlockSizes = values::SmallList<Int, 1>;

/// One row of the table that a long run of constant statements becomes.
struct ConstantStep {
  enum Verb : std::uint8_t { kSend, kAwait, kSynchronize, kReset, kCompute, kSleep };
  static constexpr Int kEverybody = -1;

  SiteId site;
  Verb verb;
  Int task;  ///< not negative, or kEverybody; the sender of a kSend
  Int peer;
  Int amount;  ///< bytes or nanoseconds
  Int count;
  bool asynchronous;
};

/// Collects one processor's share of each statement. Task numbers given to it must exist.
/// Every method throws Error for a planning error, which belongs to the site last given to `at`.
class Planner : public Surroundings {
 public:
  void at(SiteId site) { site_ = site; }
  [[nodiscard]] SiteId site() const { return site_; }

  /// The task that this processor holds now.
  [[nodiscard]] Int task() const { return task_; }
  [[nodiscard]] bool exists(Int task) const { return task >= 0 && task < num_tasks(); }
  virtual values::RandomStream& shared_random() = 0;

  virtual void send(Int receiver, const Message& message) = 0;
  virtual void receive(Int sender, const Message& message) = 0;

  /// The receive that a SEND implies.
  void expect(Int sender, const Message& message);

  /// Refuses ALL TASKS SEND ... TO ALL OTHER TASKS with blocking receives, unless this task would receive nothing.
  void refuse_blocking_exchange(const Message& message) const;

  /// Comes first in a program with an await by name or an asynchronous collective. Language 1.5 numbers them by count.
  virtual void prefer_idle_buffers() = 0;

  void await() { await(kUnnamed); }
  virtual void await(NameId name) = 0;

  void synchronize(const TaskSet& tasks) { synchronize(tasks, false, kUnnamed); }
  virtual void synchronize(const TaskSet& tasks, bool asynchronous, NameId name) = 0;

  /// Each sender in ascending order, then `multicast` once.
  virtual void add_multicast_sender(Int sender, const TaskSet& receivers, const Message& message) = 0;
  virtual void multicast() = 0;
  virtual void reduce(const TaskSet& contributors, const TaskSet& receivers, const Reduction& reduction) = 0;
  virtual void gather(const TaskSet& senders, const TaskSet& receivers, const BlockSizes& sizes,
                      const Message& message) = 0;
  virtual void scatter(Int sender, const TaskSet& receivers, const BlockSizes& sizes, const Message& message) = 0;
  virtual void exchange(const TaskSet& tasks, const Message& message) = 0;

  virtual void output(std::initializer_list<Int> captured, Action action) = 0;
  virtual void log(std::initializer_list<Int> captured, Action action) = 0;
  virtual void expect(std::initializer_list<Int> captured, Action action) = 0;
  virtual void execute(std::initializer_list<Int> captured, Action action) = 0;
  virtual void compute_aggregates() = 0;
  virtual void end_table() = 0;
  virtual void end_shared_table() = 0;

  virtual void reset_counters() = 0;
  virtual void store_counters() = 0;
  virtual void restore_counters() = 0;

  virtual void compute(const Duration& duration) = 0;
  virtual void sleep(const Duration& duration) = 0;
  virtual void touch(const Touch& touch) = 0;
  virtual void touch_all_buffers() = 0;
  virtual void touch_current_buffer() = 0;
  virtual void touch_buffer(Int number) = 0;

  void constant_steps(std::span<const ConstantStep> steps);

  /// These two change what all processors share, so every processor must call them.
  virtual void assign(Int task, Int processor) = 0;
  virtual Int random_task(Int low, Int high, Int excluded) = 0;

  /// Around an IF on MY TASK whose condition holds for `takers` of the tasks.
  virtual void begin_branch(Int takers) = 0;
  virtual void end_branch() = 0;

  /// `begin_repeat(...); while (next_iteration()) {...}`. The body is planned only until its iterations are identical.
  virtual void begin_repeat(const Repetitions& repetitions) = 0;
  virtual bool next_iteration() = 0;

  /// Starts each iteration of a FOR EACH.
  virtual void step() = 0;

  virtual void begin_timed_loop(const TimeLimit& limit) = 0;
  virtual void end_timed_loop() = 0;

  /// `if (begin_until(...)) {... end_timed_loop();}`
  virtual bool begin_until(const UntilKnown& loop) = 0;

 protected:
  Planner(Int num_tasks, Int task) : Surroundings(num_tasks), task_(task) {}
  ~Planner() = default;

  Int task_;
  SiteId site_ = 0;
};

}  // namespace parlance::plan
