#pragma once

// Values, conditions and ranges as they were written. Lists of any length are flat.

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "compiler/syntax/token.h"

namespace parlance::syntax {

/// Never null unless a comment says that it may be.
template <typename Node>
using Box = std::unique_ptr<Node>;

struct Expression;
struct Condition;
struct Range;

struct Name {
  Span span;
  std::string text;  ///< in lower case
};

struct String {
  Span span;
  std::string value;  ///< with the escapes undone
};

struct Number {
  std::string text;  ///< as written: `4K`, `90th`
};

struct MyTask {};

struct Parenthesized {
  Box<Expression> inner;
};

struct Prefixed {
  Token sign;  ///< POSITIVE, NEGATIVE or NOT
  Box<Expression> operand;
};

/// Two or more operands, with operators of one precedence between them. `**` always has two.
struct Operation {
  std::vector<Expression> operands;
  std::vector<Token> operators;
};

struct Call {
  Token function;
  std::vector<Expression> arguments;
};

struct MeshCall {
  Token function;
  std::vector<Expression> sides;
  std::vector<bool> wraps;            ///< one for each side
  std::vector<Expression> arguments;  ///< those after the shape; for MESH_NEIGHBOR the task, then the offsets
};

struct FileCall {
  Token function;
  std::vector<String> strings;      ///< the path, then any separators
  std::vector<Expression> numbers;  ///< the column and the row, if given
};

/// `arms[0] IF conditions[0] OTHERWISE arms[1] IF ...`
struct Conditional {
  std::vector<Expression> arms;
  std::vector<Condition> conditions;
};

struct Expression {
  Span span;
  std::variant<Number, Name, MyTask, Parenthesized, Prefixed, Operation, Call, MeshCall, FileCall, Conditional> node;
};

/// `[first, last]`
struct Interval {
  Span span;
  Expression first;
  Expression last;
};

struct Comparison {
  Expression left;
  Token relation;
  Expression right;
};

struct Parity {
  Expression value;
  bool odd = false;
};

struct Membership {
  Expression value;
  bool negated = false;
  std::variant<std::vector<Range>, Box<Interval>> set;
};

/// Two or more conditions joined by `/\`, or by `\/`.
struct Junction {
  bool needs_all = false;
  std::vector<Condition> parts;
};

struct ParenthesizedCondition {
  Box<Condition> inner;
};

struct Condition {
  Span span;
  std::variant<Comparison, Parity, Membership, Junction, ParenthesizedCondition> node;
};

struct Sequence {
  std::vector<Expression> terms;
  Box<Expression> bound;  ///< null without an ellipsis
};

struct Generator {
  Span span;
  Name variable;
  std::vector<Range> ranges;
};

struct Comprehension {
  Box<Expression> value;
  std::vector<Generator> generators;
  Box<Condition> filter;  ///< may be null
};

struct Range {
  Span span;
  std::variant<Sequence, Comprehension> node;
};

}  // namespace parlance::syntax
