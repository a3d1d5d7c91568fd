#pragma once

// Turns `TASKS v SUCH THAT condition` into a rule that lists the tasks, so that they need not all be tried.

#include <vector>

#include "compiler/ir/expression.h"

namespace parlance::ir {

/// A set of values of v. No expression in it mentions v. It points into the condition.
struct Rule {
  enum Kind : std::uint8_t {
    kEverybody,
    kIf,        ///< everybody if `guard` holds, else nobody
    kCompared,  ///< v `relation` operand; for kDivides, operand DIVIDES v
    kBetween,   ///< v IS IN [operand, second]
    kAmong,     ///< v IS IN ranges
    kEven,
    kOdd,
    kRemainder,  ///< v MOD second = operand
    kQuotient,   ///< v / second = operand
    kAllOf,
    kAnyOf,
  };

  Kind kind = kEverybody;
  Relation relation = Relation::kEqual;
  const Expression* operand = nullptr;
  const Expression* second = nullptr;
  const Condition* guard = nullptr;
  const std::vector<Range>* ranges = nullptr;
  std::vector<Rule> parts;
};

struct Solution {
  /// Every task for which the condition holds, and perhaps more.
  Rule rule;

  /// If not, the condition must still be tried on the rule's tasks.
  bool exact = false;

  /// Tasks that the rule leaves out skip some tests. Those could not have failed, short of an overflow, provided that
  /// these can be computed and the divisors are not 0. If that or the rule itself fails, all tasks must be tried.
  std::vector<const Expression*> operands;
  std::vector<const Expression*> divisors;
};

[[nodiscard]] Solution solve(const Condition& condition, VariableId variable);

}  // namespace parlance::ir
