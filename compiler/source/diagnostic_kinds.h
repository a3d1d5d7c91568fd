#pragma once

// Everything that the front end can report. Scripts rely on the names. A test fails if a kind has no case.

#include <string_view>

#include "compiler/source/diagnostics.h"

namespace parlance::source {

struct Kind {
  std::string_view name;
  Severity severity = Severity::kError;
};

// The file and its tokens
inline constexpr Kind kSourceTooLarge{"source-too-large"};
inline constexpr Kind kBadEncoding{"bad-encoding"};
inline constexpr Kind kStrayCharacter{"stray-character"};
inline constexpr Kind kForeignSymbol{"foreign-symbol"};
inline constexpr Kind kBadNumber{"bad-number"};
inline constexpr Kind kUnclosedString{"unclosed-string"};
inline constexpr Kind kBadEscape{"bad-escape"};
inline constexpr Kind kUnknownEscape{"unknown-escape", Severity::kWarning};
inline constexpr Kind kLostMinus{"lost-minus", Severity::kWarning};

// Syntax
inline constexpr Kind kSyntax{"syntax"};
inline constexpr Kind kUnknownWord{"unknown-word"};
inline constexpr Kind kReservedWord{"reserved-word"};
inline constexpr Kind kMissingThen{"missing-then"};
inline constexpr Kind kUnbalancedBracket{"unbalanced-bracket"};
inline constexpr Kind kIncompleteMessage{"incomplete-message"};
inline constexpr Kind kLateDeclaration{"late-declaration"};
inline constexpr Kind kTooDeep{"too-deep"};

// Names and expressions
inline constexpr Kind kUnknownVariable{"unknown-variable"};
inline constexpr Kind kUnknownGroup{"unknown-group"};
inline constexpr Kind kPredeclaredName{"predeclared-name"};
inline constexpr Kind kCounterInLet{"counter-in-let"};
inline constexpr Kind kUnstableCall{"unstable-call"};
inline constexpr Kind kMisplacedMyTask{"misplaced-my-task"};
inline constexpr Kind kArgumentCount{"argument-count"};
inline constexpr Kind kUnusedName{"unused-name", Severity::kWarning};
inline constexpr Kind kCounterIsZero{"counter-is-zero", Severity::kWarning};
inline constexpr Kind kMyTaskUsed{"my-task", Severity::kWarning};
inline constexpr Kind kOldInterval{"old-interval", Severity::kWarning};

// Declarations
inline constexpr Kind kBadOptionName{"bad-option-name"};
inline constexpr Kind kDuplicateParameter{"duplicate-parameter"};
inline constexpr Kind kTakenOption{"taken-option"};
inline constexpr Kind kNoShortOption{"no-short-option"};
inline constexpr Kind kBadDefault{"bad-default"};
inline constexpr Kind kUnknownVersion{"unknown-version", Severity::kWarning};

// Patterns
inline constexpr Kind kUnknownPattern{"unknown-pattern"};
inline constexpr Kind kRecursivePattern{"recursive-pattern"};
inline constexpr Kind kDuplicatePattern{"duplicate-pattern"};

// Statements
inline constexpr Kind kMisplacedTasks{"misplaced-tasks"};
inline constexpr Kind kClashingVariables{"clashing-variables"};
inline constexpr Kind kBadReceiverClause{"bad-receiver-clause"};
inline constexpr Kind kOneSidedVerification{"one-sided-verification"};
inline constexpr Kind kBadReduction{"bad-reduction"};
inline constexpr Kind kCannotAgree{"cannot-agree"};
inline constexpr Kind kMisplacedClause{"misplaced-clause"};
inline constexpr Kind kUnknownName{"unknown-name"};
inline constexpr Kind kUnknownHeading{"unknown-heading"};
inline constexpr Kind kBadStatistic{"bad-statistic"};
inline constexpr Kind kUnsupported{"unsupported"};
inline constexpr Kind kMisleadingIndentation{"misleading-indentation", Severity::kWarning};

// The end of a list that was cut short
inline constexpr Kind kTooManyErrors{"too-many-errors"};
inline constexpr Kind kTooManyWarnings{"too-many-warnings", Severity::kWarning};

}  // namespace parlance::source
