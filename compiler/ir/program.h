#pragma once

// The one intermediate form. Names are resolved, sizes are in bytes, defaults and inherited attributes are written
// out, inert statements are gone, braces are flattened and patterns stand where they are performed, each time with
// sites of their own. Expressions are computed while planning, on integers, unless they are marked "run-time": those
// are computed at each execution, on doubles.

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "compiler/ir/expression.h"

namespace parlance::ir {

struct Statement;
using Block = std::vector<Statement>;

struct AllTasks {};

/// Everybody but the task that the other side of the statement has just chosen.
struct OtherTasks {};

struct OneTask {
  Expression task;
};

struct ListedTasks {
  std::vector<Range> ranges;
};

struct TasksSuchThat {
  Condition condition;
};

struct GroupMembers {
  VariableId group = 0;
};

/// A set of tasks, walked in ascending order. Numbers outside 0..N-1 name nobody.
struct Tasks {
  std::variant<AllTasks, OtherTasks, OneTask, ListedTasks, TasksSuchThat, GroupMembers> set;
  std::optional<VariableId> variable;  ///< holds each member in turn; always there for TasksSuchThat
};

/// Where a message's bytes lie.
struct Place {
  bool unique = false;
  std::optional<Expression> buffer;  ///< absent: the default buffer
  std::optional<Expression> offset;
  Alignment alignment = Alignment::kNone;
  std::optional<Expression> alignment_bytes;  ///< there unless the alignment is kNone
};

struct Message {
  Expression count;
  Expression size;
  bool asynchronous = false;
  Handling handling = Handling::kPlain;
  std::variant<Expression, std::string> tag;
  Place place;
  NameId name = kUnnamed;  ///< only if it is asynchronous
};

/// SEND and RECEIVE. For each pair, a task posts all its receives, then all its sends, each by ascending peer.
struct Transfer {
  Tasks senders;
  Tasks receivers;
  bool receivers_are_outer = false;  ///< which side is walked first and lends its variable to the other
  std::optional<Message> send;       ///< absent for RECEIVE
  std::optional<Message> receive;    ///< absent for a SEND to UNSUSPECTING tasks
};

/// GROUPED BY: the collective is made once for each value of this among its sources, by those sources and by the
/// targets that have the same value. It sees the sources' variable, and is computed for each source, or for every task
/// if the statement has a target. Sources that name targets, none of which is in their group, are a planning error,
/// unless the target is ALL OTHER TASKS.
using GroupKey = std::optional<Expression>;

/// `receivers` and `message` see the senders' variable. The tag has no effect, here or in the collectives below.
struct Multicast {
  Tasks senders;
  Tasks receivers;
  Message message;
  GroupKey group_key;
};

/// A block from each sender reaches one receiver, or everybody who takes part. `receivers` sees the senders' variable,
/// but all senders must name the same. Of `message`, only the size may use that variable.
struct Gather {
  Tasks senders;
  Tasks receivers;
  Message message;
  GroupKey group_key;
};

/// The sender, of which there may be only one, has a block for each receiver. `receivers` sees the senders' variable.
/// Of `message`, only the size may use that variable or the receivers'.
struct Scatter {
  Tasks senders;
  Tasks receivers;
  Message message;
  GroupKey group_key;
};

/// Each task has a block for each, itself too. `message` does not use their variable.
struct Exchange {
  Tasks tasks;
  Message message;
  GroupKey group_key;
};

struct Operand {
  Expression count;
  Handling handling = Handling::kPlain;
  Place place;
};

struct Reduce {
  Tasks contributors;
  std::optional<Tasks> receivers;  ///< the union over all contributors; absent: the contributors themselves
  Element element = Element::kInteger;
  Operand input;
  Operand result;                     ///< what the source does not write is a copy of the input's
  bool result_has_own_place = false;  ///< if not, the result lands in the buffer after the input's
  Reducing form = Reducing::kWhole;   ///< only kWhole can have `receivers`
  Operator op = Operator::kDefault;
  bool asynchronous = false;
  NameId name = kUnnamed;
  GroupKey group_key;
};

struct Synchronize {
  Tasks tasks;
  bool asynchronous = false;
  NameId name = kUnnamed;
  GroupKey group_key;
};

struct Await {
  Tasks tasks;
  NameId name = kUnnamed;
};

/// THE VALUE OF "key"
struct LogValue {
  std::string key;
};

using Text = std::variant<std::string, LogValue>;

/// Expressions among items are run-time.
using Item = std::variant<std::string, LogValue, Expression>;

struct Output {
  Tasks tasks;
  std::vector<Item> items;
};

/// One column. `THE MEAN AND THE MEDIAN OF e` is two.
struct Column {
  std::uint32_t id = 0;  ///< counts from 0 in source order within the sentence
  Aggregate aggregate = Aggregate::kAllData;
  std::optional<Expression> percentile;  ///< run-time
  Expression value;                      ///< run-time
  Text heading;
  std::vector<Across> across;  ///< one extra column for each
  bool is_watched = false;     ///< by the RepeatUntilKnown around it
};

struct Log {
  Tasks tasks;
  std::vector<Column> columns;
};

/// What is fixed about an EXPECTS.
struct Expectation {
  SiteId site = 0;
  std::string text;
  Aggregate aggregate = Aggregate::kAllData;  ///< never a histogram
  Test test{};
  std::optional<Across> across;
  std::vector<VariableId> variables;  ///< of the loops, LETs and patterns around it, outermost first; then the task's
};

/// Its expressions are run-time.
struct Expect {
  Tasks tasks;
  std::uint32_t id = 0;  ///< an index into Program::expectations
  std::optional<Expression> percentile;
  Expression value;
  Expression bound;                     ///< with `across`, a percentage of that statistic
  std::optional<Expression> tolerance;  ///< the percentage of kWithin
  std::vector<VariableId> variables;    ///< as in the Expectation
};

struct ComputeAggregates {
  Tasks tasks;
};

enum class CounterChange : std::uint8_t { kReset, kStore, kRestore };

struct ChangeCounters {
  Tasks tasks;
  CounterChange change{};
};

struct Duration {
  Expression amount;
  Int unit_nanoseconds = 0;
};

struct Delay {
  Tasks tasks;
  bool sleeps = false;  ///< or else computes
  Duration duration;
};

struct TouchRegion {
  Tasks tasks;
  Expression region_bytes;
  Expression item_bytes;
  std::optional<Expression> items;  ///< absent: as many as the stride fits into the region
  Expression times;
  std::optional<Expression> stride_bytes;  ///< absent: random
};

enum class BufferChoice : std::uint8_t { kAll, kCurrent, kNumbered };

struct TouchBuffers {
  Tasks tasks;
  BufferChoice choice{};
  std::optional<Expression> number;
};

/// Each task's membership and processor are computed at its turn, under the swaps made so far.
struct Assign {
  Tasks tasks;
  std::optional<Expression> processor;  ///< absent: a random one
};

/// BACKEND EXECUTES. No item is a LogValue.
struct Execute {
  Tasks tasks;
  std::vector<Item> items;
};

struct Assert {
  std::string text;
  Condition condition;
};

struct If {
  Condition condition;
  Block then;
  Block otherwise;
};

/// Drawn from the tasks in low..high other than `excluded`. LESS THAN q has become high = q-1, and so on.
struct RandomTask {
  std::optional<Expression> low;
  std::optional<Expression> high;
  std::optional<Expression> excluded;
};

struct Binding {
  SiteId site = 0;
  VariableId variable = 0;
  std::variant<Expression, RandomTask, Tasks> value;  ///< Tasks binds a group
};

struct Let {
  std::vector<Binding> bindings;
  Block body;
};

struct ForEach {
  VariableId variable = 0;
  std::vector<Range> ranges;
  Block body;
};

struct Repeat {
  Expression count;
  std::optional<Expression> warmups;
  bool synchronize = false;
  Block body;
};

struct TimedLoop {
  Duration duration;
  std::optional<Duration> warmup;
  bool synchronize = false;
  Block body;
};

/// Ends once the median of each watched column in the body is known to `percent`, or after `limit` iterations.
struct RepeatUntilKnown {
  Expression limit;
  std::optional<Expression> warmups;
  bool synchronize = false;
  std::string heading;
  Expression percent;  ///< computed while planning, but on doubles
  Block body;
};

struct Statement {
  SiteId site = 0;
  std::variant<Transfer, Multicast, Gather, Scatter, Exchange, Reduce, Synchronize, Await, Output, Log, Expect,
               ComputeAggregates, ChangeCounters, Delay, TouchRegion, TouchBuffers, Assign, Execute, Assert, If, Let,
               ForEach, Repeat, TimedLoop, RepeatUntilKnown>
      node;
};

/// A top-level chain, which has a log table of its own.
struct Sentence {
  SiteId site = 0;
  Block body;
  std::uint32_t column_count = 0;
  bool has_expectations = false;
  bool looks_across_tasks = false;  ///< so the end of its table is a collective of all tasks

  [[nodiscard]] bool has_table() const { return column_count > 0 || has_expectations; }
};

struct Variable {
  std::string name;  ///< in lower case; not unique
};

struct Parameter {
  SiteId site = 0;
  VariableId variable = 0;
  std::string description;
  std::string long_name;  ///< without the dashes
  char short_name = 0;
  Expression default_value;
};

/// THE BACKEND DECLARES
struct Declaration {
  SiteId site = 0;
  std::string text;
};

struct Program {
  std::vector<Site> sites;
  std::vector<Variable> variables;
  std::vector<Parameter> parameters;  ///< those that --lenient adds come last
  std::vector<Declaration> declarations;
  std::vector<Sentence> sentences;
  std::vector<Expectation> expectations;
  std::vector<std::string> operation_names;
  bool writes_logs = false;               ///< has LOGS, EXPECTS, COMPUTES AGGREGATES or THE VALUE OF
  bool uses_nodes = false;                ///< has NODE_OF or NODE_COUNT
  bool uses_randomness = false;           ///< has a random function, task, processor or stride
  std::vector<std::string> static_files;  ///< each path given to STATIC_FILE_DATA, once
};

}  // namespace parlance::ir
