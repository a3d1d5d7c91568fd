#pragma once

// Read-only walks over the IR.

#include <functional>
#include <set>

#include "compiler/ir/program.h"

namespace parlance::ir {

/// In source order, each statement before those inside it.
void for_each_statement(const Block& block, const std::function<void(const Statement&)>& visit);
void for_each_statement(const Program& program, const std::function<void(const Statement&)>& visit);

/// What some expressions depend on.
class Uses {
 public:
  template <typename... Parts>
  explicit Uses(const Parts&... parts) {
    (add(parts), ...);
  }

  [[nodiscard]] bool mentions(std::optional<VariableId> id) const { return id && variables.contains(*id); }

  std::set<VariableId> variables;
  bool draws = false;  ///< random numbers
  bool my_task = false;

  void add(const Expression& expression);
  void add(const Condition& condition);
  void add(const Range& range);
  void add(const Tasks& tasks);
  void add(const Place& place);
  void add(const Message& message);
  void add(const Item& item);
  void add(const Column& column);
  void add(const Duration& duration) { add(duration.amount); }

  template <typename Part>
  void add(const std::optional<Part>& part) {
    if (part) {
      add(*part);
    }
  }

  template <typename Part>
  void add(const std::vector<Part>& parts) {
    for (const Part& part : parts) {
      add(part);
    }
  }

  /// The statement's own expressions, without those of the statements inside it.
  void add(const Statement& statement);
};

}  // namespace parlance::ir
