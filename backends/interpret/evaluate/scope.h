#pragma once

#include <array>
#include <functional>
#include <vector>

#include "compiler/ir/program.h"
#include "runtime/plan/mapping.h"
#include "runtime/values/data_files.h"
#include "runtime/values/random.h"
#include "runtime/values/ranges.h"

namespace parlance::interpret {

/// All that an expression can see, and the computing of one value at a time. Faults throw Error.
class Scope {
 public:
  Scope(const ir::Program& program, Int num_tasks, values::DataFiles& files, Int node_size = 1);

  /// Gives the program's parameters their values.
  void set_parameters(const ir::Program& program, const std::vector<Int>& values);

  void bind(std::optional<ir::VariableId> id, Int value) {
    if (id) {
      variables[*id] = value;
    }
  }

  Int integer(const ir::Expression& expression);
  Int integer(const std::optional<ir::Expression>& expression, Int otherwise) {
    return expression ? integer(*expression) : otherwise;
  }
  double real(const ir::Expression& expression);
  bool holds(const ir::Condition& condition);

  /// Appends.
  void fill(const std::vector<ir::Range>& ranges, values::Ranges& values);

  [[nodiscard]] Int num_tasks() const { return mapping.num_tasks(); }

  std::vector<Int> variables;
  plan::Mapping mapping;
  Int tasks_per_node;
  values::RandomStream* random = nullptr;
  Int my_task = 0;

  /// Called now and then during a long comprehension, with the memory that it may soon take. It may throw.
  std::function<void(std::size_t turns, double bytes)> on_generating;

  // For run-time expressions.
  double elapsed_usecs = 0;
  std::array<Int, 8> counters{};  ///< by Counter

 private:
  template <typename Number>
  Number value(const ir::Expression& expression);
  template <typename Number>
  Number value_of(const ir::Call& call);
  template <typename Number>
  Number value_of(const ir::FileCall& call);
  template <typename Number>
  Int whole(const ir::Expression& expression);
  template <typename Number>
  bool test(const ir::Condition& condition);
  template <typename Number>
  values::SmallList<Number, 8> terms_of(const ir::Sequence& sequence);
  void generate(const ir::Comprehension& comprehension, std::size_t generator, values::Ranges& values);
  void report_generating(const values::Ranges& values);

  values::DataFiles& files_;
  std::size_t turns_ = 0;  ///< of generators, since the last report
  std::size_t turns_between_reports_ = 0;
};

}  // namespace parlance::interpret
