#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "backends/cpp/embedded_c.h"
#include "backends/cpp/task_sets.h"
#include "compiler/ir/compile.h"

namespace parlance::backends::cpp {

/// Writes statements as calls of plan::Planner, each under a comment with its source line.
class Statements {
 public:
  /// An observed program also plans an event for what is otherwise over once it is planned.
  Statements(const ir::Compilation& compilation, Names& names, EmbeddedC& embedded, bool is_observed)
      : compilation_(compilation),
        names_(names),
        embedded_(embedded),
        planning_(names),
        tasks_(names, planning_),
        is_observed_(is_observed) {}

  /// The body of the planning function.
  Lines whole_program();

  /// Rows of execute::ColumnSite, once that has been written.
  [[nodiscard]] const Lines& column_sites() const { return column_sites_; }

 private:
  /// Stretches of code, none of which needs another's declarations.
  using Units = std::vector<Lines>;

  void add_units(std::span<const ir::Statement* const> statements, Units& units);
  Lines block(const ir::Block& block);
  Lines statement(const ir::Statement& statement);
  [[nodiscard]] std::string source_comment(SiteId site) const;

  // statements_control.cpp
  Lines emit(const ir::Assert& assertion);
  Lines emit(const ir::If& branch);
  Lines emit(const ir::Let& let);
  Lines emit(const ir::ForEach& loop);
  Lines emit(const ir::Repeat& loop);
  Lines emit(const ir::TimedLoop& loop);
  Lines emit(const ir::RepeatUntilKnown& loop);
  Lines emit(const ir::Assign& assign);
  std::string repetitions(const ir::Expression& count, const std::optional<ir::Expression>& warmups, bool synchronize);
  Lines bind(const ir::Binding& binding, const std::string& name);

  // statements_communication.cpp
  Lines emit(const ir::Transfer& transfer);
  Lines emit(const ir::Await& await);
  Lines receives_of(const ir::Transfer& transfer);
  std::string message(const ir::Message& message, bool with_size = true);
  std::string operand(const ir::Operand& operand);
  void add_handling_and_place(Handling handling, const std::string& tag, const ir::Place& place, Lines& fields);

  // statements_collectives.cpp
  /// The C++ names of a collective's sources, within this task's group if there is one.
  struct Sources {
    std::string set;
    std::string group;
    std::optional<ir::VariableId> variable;
  };
  Lines emit(const ir::Multicast& multicast);
  Lines emit(const ir::Gather& gather);
  Lines emit(const ir::Scatter& scatter);
  Lines emit(const ir::Exchange& exchange);
  Lines emit(const ir::Reduce& reduce);
  Lines emit(const ir::Synchronize& synchronize);
  Sources collect_sources(const ir::Tasks& tasks, const char* role, const ir::GroupKey& key, bool has_target,
                          Lines& lines);
  Lines collect_targets(const ir::Tasks& tasks, const std::string& name, const Sources& sources,
                        const std::string& source);
  Lines collect_sizes(const ir::Expression& size, const std::string& name, const std::string& owners,
                      std::optional<ir::VariableId> variable);

  // statements_local.cpp
  Lines emit(const ir::Output& output);
  Lines emit(const ir::Log& log);
  Lines emit(const ir::Expect& expect);
  Lines emit(const ir::Execute& execute);
  Lines emit(const ir::ComputeAggregates& compute);
  Lines emit(const ir::ChangeCounters& change);
  Lines emit(const ir::Delay& delay);
  Lines emit(const ir::TouchRegion& touch);
  Lines emit(const ir::TouchBuffers& touch);
  Lines action(const ir::Tasks& tasks, const char* verb, const std::function<Lines(Expressions&)>& body);
  Lines on_named_tasks(const ir::Tasks& tasks, const std::function<std::string()>& call);
  std::string duration(const ir::Duration& duration);

  const ir::Compilation& compilation_;
  Names& names_;
  EmbeddedC& embedded_;
  Expressions planning_;
  TaskSets tasks_;
  bool is_observed_;
  SiteId site_ = 0;
  int tables_ = 0;
  int shared_changes_ = 0;    ///< assignments and random tasks written so far
  int my_task_branches_ = 0;  ///< around the statement being written
  Lines column_sites_;
};

}  // namespace parlance::backends::cpp
