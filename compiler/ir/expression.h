#pragma once

// Expressions of the IR. A node has no type: where it stands decides whether it is computed on 64-bit integers or on
// doubles, and the terms of a progression may be computed both ways. The arithmetic itself is in runtime/values.

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "runtime/values/kinds.h"

namespace parlance::ir {

/// An index into Program::variables. Every binding has its own, so nothing in the IR hides anything.
using VariableId = std::uint32_t;

/// A child that is never null and never changes, so that copies share it.
template <typename Node>
using Shared = std::shared_ptr<const Node>;

struct Expression;
struct Condition;
struct Range;

/// A number, with the prefix operators that the source puts before it folded in.
struct Literal {
  /// Absent if it does not fit, which is an error when it is computed as an integer; and for a decimal, which never is.
  std::optional<Int> integer;
  double real = 0;
  std::string text;  ///< as written, for that error
};

struct VariableUse {
  VariableId id = 0;
};

enum class Fact : std::uint8_t { kNumTasks, kMyTask, kPageSize };

enum class UnaryOperator : std::uint8_t { kNegate, kComplement };

struct Unary {
  UnaryOperator op{};
  Shared<Expression> operand;
};

enum class BinaryOperator : std::uint8_t {
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kModulo,
  kPower,
  kShiftLeft,
  kShiftRight,
  kAnd,
  kOr,
  kXor,
};

/// `operands[0] operators[0] operands[1] ...`, strictly from the left. Flat, so that a long sum is not a deep tree.
struct Chain {
  std::vector<Expression> operands;
  std::vector<BinaryOperator> operators;
};

enum class Function : std::uint8_t {
  kAbs,
  kBits,
  kCbrt,
  kCeiling,
  kFactor10,
  kFloor,
  kLog10,
  kMax,
  kMin,
  kRoot,
  kRound,
  kSqrt,
  kReal,
  kTreeParent,       ///< task, fan-out
  kTreeChild,        ///< task, child, fan-out
  kKnomialParent,    ///< task, k, nodes
  kKnomialChild,     ///< task, child, k, nodes
  kKnomialChildren,  ///< task, k, nodes
  kRandomUniform,
  kRandomGaussian,
  kRandomPoisson,
  kRandomPareto,  ///< two arguments or three
  kProcessorOf,
  kTaskOf,
  kNodeOf,  ///< -1 if there is no such task
  kNodeCount,
  kBytesForBits,  ///< what the unit BIT becomes; only ever in integer context
};

/// Arguments that the source leaves out are filled in. They are computed from the left.
struct Call {
  Function function{};
  std::vector<Expression> arguments;
};

enum class MeshFunction : std::uint8_t {
  kNeighbor,    ///< task, dx, dy, dz
  kCoordinate,  ///< task, axis
  kDistance,    ///< task, task
};

/// `arguments` are exactly three sides, then those of the function. Missing sides are 1 and missing offsets 0.
struct MeshCall {
  MeshFunction function{};
  std::array<bool, 3> wraps{};
  std::vector<Expression> arguments;
};

/// FILE_DATA or STATIC_FILE_DATA, with defaults filled in.
struct FileCall {
  bool is_static = false;
  std::string path;
  Shared<Expression> column;
  Shared<Expression> row;
  std::string column_separators;
  std::string row_separators;
};

/// `values[i]` for the first `conditions[i]` that holds, else the last of `values`, which has one more element.
struct Choice {
  std::vector<Condition> conditions;
  std::vector<Expression> values;
};

struct Expression {
  /// A Counter occurs only in run-time expressions: elsewhere it has become the literal 0.
  std::variant<Literal, VariableUse, Fact, Counter, Unary, Chain, Call, MeshCall, FileCall, Choice> node;
};

enum class Relation : std::uint8_t { kEqual, kNotEqual, kLess, kGreater, kAtMost, kAtLeast, kDivides };

struct Comparison {
  Relation relation{};
  Expression left;
  Expression right;
};

struct Parity {
  bool odd = false;
  Expression value;
};

/// `value IS [NOT] IN ranges`, which is in integer context wherever it stands.
struct Membership {
  bool negated = false;
  Expression value;
  std::vector<Range> ranges;
};

/// `value IS [NOT] IN [one_end, other_end]`
struct Between {
  bool negated = false;
  Expression value;
  Expression one_end;
  Expression other_end;
};

/// Two or more conditions, tested from the left until the answer is known.
struct Junction {
  bool needs_all = false;
  std::vector<Condition> parts;
};

struct Condition {
  std::variant<Comparison, Parity, Membership, Between, Junction> node;
};

/// `{terms}`, or with a bound `{terms, ..., bound}`.
struct Sequence {
  std::vector<Expression> terms;
  std::optional<Expression> bound;
};

struct Generator {
  VariableId variable = 0;
  std::vector<Range> ranges;
};

/// The first generator is the outermost loop.
struct Comprehension {
  Expression value;
  std::vector<Generator> generators;
  std::optional<Condition> filter;
};

struct Range {
  std::variant<Sequence, Comprehension> node;
};

}  // namespace parlance::ir
