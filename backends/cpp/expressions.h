#pragma once

#include <functional>
#include <string>

#include "backends/cpp/cpp_text.h"
#include "backends/cpp/names.h"

namespace parlance::backends::cpp {

enum class Context : std::uint8_t { kInteger, kReal };

/// How emitted code reaches what an expression can see.
struct Access {
  std::string surroundings = "plan";
  std::string random = "plan.random()";
  std::string files = "plan.files()";
  std::string my_task = "plan.task()";
};

/// Writes expressions, conditions and ranges as calls of runtime/values.
class Expressions {
 public:
  explicit Expressions(Names& names, Access access = {}) : names_(names), access_(std::move(access)) {}

  std::string integer(const ir::Expression& expression) { return value(expression, Context::kInteger); }
  std::string real(const ir::Expression& expression) { return value(expression, Context::kReal); }
  std::string condition(const ir::Condition& condition, Context context = Context::kInteger);

  /// Statements that declare `Ranges name` and fill it.
  Lines ranges(const std::vector<ir::Range>& ranges, const std::string& name);

  /// How often these have been written so far.
  [[nodiscard]] int clock_readings() const { return clock_readings_; }
  [[nodiscard]] int mentions_of_my_task() const { return mentions_of_my_task_; }

 private:
  std::string value(const ir::Expression& expression, Context context);
  std::string emit(const ir::Literal& literal, Context context);
  std::string emit(const ir::VariableUse& use, Context context);
  std::string emit(ir::Fact fact, Context context);
  std::string emit(Counter counter, Context context);
  std::string emit(const ir::Unary& unary, Context context);
  std::string emit(const ir::Chain& chain, Context context);
  std::string emit(const ir::Call& call, Context context);
  std::string emit(const ir::MeshCall& call, Context context);
  std::string emit(const ir::FileCall& call, Context context);
  std::string emit(const ir::Choice& choice, Context context);

  std::string emit(const ir::Comparison& comparison, Context context);
  std::string emit(const ir::Parity& parity, Context context);
  std::string emit(const ir::Membership& membership, Context context);
  std::string emit(const ir::Between& between, Context context);
  std::string emit(const ir::Junction& junction, Context context);

  Lines add_range(const ir::Sequence& sequence, const std::string& name);
  Lines add_range(const ir::Comprehension& comprehension, const std::string& name);

  /// Gives `combine` the operands' text, so arranged that random numbers are drawn from left to right.
  std::string in_order(const std::vector<const ir::Expression*>& operands, Context context,
                       const std::function<std::string(const Lines&)>& combine);

  Names& names_;
  Access access_;
  int draws_ = 0;
  int clock_readings_ = 0;
  int mentions_of_my_task_ = 0;
};

}  // namespace parlance::backends::cpp
