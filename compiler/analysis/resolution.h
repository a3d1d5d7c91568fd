#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#include <vector>

#include "compiler/syntax/ast.h"
#include "runtime/values/kinds.h"

namespace parlance::analysis {

/// An index into Resolution::variables. Every binding has its own, of a number or of a group.
using VariableId = std::uint32_t;

struct NumTasks {};

/// A counter that is read while planning, or an implied parameter inside a default.
struct Zero {};

using Meaning = std::variant<VariableId, NumTasks, Counter, Zero>;

/// What --lenient makes of a variable that is not in scope.
struct ImpliedParameter {
  source::Span first_use;
  VariableId variable = 0;
  std::string description;
  std::string long_name;  ///< without the dashes
  char short_name = 0;
};

/// What analysis finds out about an AST, beside it.
struct Resolution {
  std::vector<std::string> variables;

  /// The name in `TASK GROUP g` is in both: it uses a group and binds a number.
  std::unordered_map<const syntax::Name*, Meaning> uses;
  std::unordered_map<const syntax::Name*, VariableId> bindings;

  /// Statements that do nothing. They are not checked, so the maps have nothing for them.
  std::unordered_set<const syntax::Statement*> inert;

  /// The RECEIVEs whose receivers are walked first and lend their variable to the senders.
  std::unordered_set<const syntax::Receive*> receivers_are_outer;

  std::unordered_map<const syntax::Perform*, const syntax::Pattern*> patterns;

  /// The durations with a decimal, which are computed on doubles.
  std::unordered_set<const syntax::Quantity*> fractional_durations;

  std::vector<ImpliedParameter> implied_parameters;  ///< in order of first use
};

}  // namespace parlance::analysis
