#pragma once

#include <functional>
#include <string>

#include "backends/cpp/expressions.h"

namespace parlance::backends::cpp {

/// Writes the three things that a processor does with a task description. `other` is the task chosen by the other side
/// of the statement, which only ALL OTHER TASKS needs.
class TaskSets {
 public:
  /// Is given the C++ for the task, while the description's variable is in scope.
  using Body = std::function<Lines(const std::string& task)>;

  TaskSets(Names& names, Expressions& expressions) : names_(names), expressions_(expressions) {}

  Lines for_each(const ir::Tasks& tasks, const Body& body, const std::string& other = {});

  /// The same for a TaskSet that has been declared, whose members `variable` holds.
  Lines for_each_in(const std::string& set, std::optional<ir::VariableId> variable, const Body& body);
  Lines if_this_task_is_in(const ir::Tasks& tasks, const Body& body, const std::string& other = {});

  /// Declares `TaskSet name`.
  Lines collect(const ir::Tasks& tasks, const std::string& name, const std::string& other = {});

 private:
  Names& names_;
  Expressions& expressions_;
};

}  // namespace parlance::backends::cpp
