#pragma once

#include <functional>
#include <span>
#include <stdexcept>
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
  Lines emit(const ir::Assign& assign);
  Lines bind(const ir::Binding& binding, const std::string& name);

  // statements_communication.cpp
  Lines emit(const ir::Transfer& transfer);
  Lines emit(const ir::Multicast& multicast);
  Lines emit(const ir::Reduce& reduce);
  Lines emit(const ir::Synchronize& synchronize);
  Lines emit(const ir::Await& await);
  Lines receives_of(const ir::Transfer& transfer);
  std::string message(const ir::Message& message);
  std::string operand(const ir::Operand& operand);
  void add_handling_and_place(Handling handling, const std::string& tag, const ir::Place& place, Lines& fields);

  // statements_local.cpp
  Lines emit(const ir::Output& output);
  Lines emit(const ir::Log& log);
  Lines emit(const ir::Execute& execute);
  Lines emit(const ir::ComputeAggregates& compute);
  Lines emit(const ir::ChangeCounters& change);
  Lines emit(const ir::Delay& delay);
  Lines emit(const ir::TouchRegion& touch);
  Lines emit(const ir::TouchBuffers& touch);
  Lines action(const ir::Tasks& tasks, const char* verb, const std::function<Lines(Expressions&)>& body);
  Lines on_named_tasks(const ir::Tasks& tasks, const std::function<std::string()>& call);
  std::string duration(const ir::Duration& duration);

  template <typename Node>
  Lines emit(const Node& /*node*/) {
    throw std::logic_error("this statement cannot be compiled yet");
  }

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
