#pragma once

// The program as it was written: parentheses, braces, units and omissions are all still there, and nothing is checked.
// A choice among keywords is kept as the token that made it.

#include "compiler/syntax/ast_expression.h"
#include "runtime/values/kinds.h"

namespace parlance::syntax {

struct Tasks {
  struct All {
    std::optional<Name> variable;
  };
  struct AllOther {};
  struct Group {
    Name name;
  };
  struct SuchThat {
    Name variable;
    Box<Condition> condition;
  };
  struct Listed {
    std::vector<Range> ranges;
  };
  struct One {
    Box<Expression> number;
  };

  Span span;
  std::variant<All, AllOther, Group, SuchThat, Listed, One> node;
};

/// `3 KILOBYTE` or `5 SECONDS`. Without an amount it is a bare type, as in `WORD SIZED` and `PAGE ALIGNED`.
struct Quantity {
  Span span;
  Box<Expression> amount;  ///< may be null
  Token unit;
};

struct Count {
  Span span;
  Box<Expression> value;  ///< null for A
};

struct AlignmentClause {
  Span span;
  Token how;                       ///< ALIGNED, MISALIGNED or UNALIGNED
  std::optional<Quantity> amount;  ///< absent for UNALIGNED
};

struct HandlingClause {
  Span span;
  bool without = false;
  bool verification = false;  ///< or else DATA TOUCHING
};

struct TagClause {
  Span span;
  std::variant<Box<Expression>, String> value;
};

struct PlaceClause {
  Span span;
  std::optional<Quantity> offset;
  Box<Expression> buffer;  ///< null for THE DEFAULT BUFFER
};

/// NAMED "text"
struct NameClause {
  Span span;
  String name;
};

/// What a message, a reduction's operands and a WHO RECEIVES clause may all say.
struct Attributes {
  std::optional<Token> reuse;  ///< UNIQUE or NONUNIQUE
  std::optional<AlignmentClause> alignment;
  std::optional<HandlingClause> handling;
  std::optional<TagClause> tag;
  std::optional<PlaceClause> place;
  std::vector<NameClause> names;  ///< more than one is an error
};

struct Message {
  Span span;
  std::optional<Token> timing;  ///< SYNCHRONOUSLY or ASYNCHRONOUSLY, which stands before the verb
  Count count;
  std::optional<Quantity> size;
  Attributes attributes;
};

/// WHO RECEIVES IT ...
struct Changes {
  Span span;
  std::optional<Token> timing;
  bool has_article = false;  ///< AS A ... MESSAGE
  Attributes attributes;
};

struct Send {
  Message message;
  std::optional<Token> unsuspecting;
  Tasks receivers;
  Box<Changes> changes;  ///< may be null
};

struct Receive {
  Message message;
  Tasks senders;
};

struct Multicast {
  Message message;
  Tasks receivers;
};

struct Gather {
  Message message;
  Tasks receivers;
};

struct Scatter {
  Message message;
  Tasks receivers;
};

struct Exchange {
  Message message;
};

struct Elements {
  Count count;
  Token type;
};

struct Operands {
  Span span;
  std::optional<Elements> elements;  ///< only WHO RECEIVES THE RESULT can leave them out
  Attributes attributes;
};

/// REDUCES, REDUCES AND SCATTERS, SCANS or EXCLUSIVELY SCANS. Any name is among the attributes of `input`.
struct Reduce {
  Operands input;
  std::optional<Tasks> receivers;
  Box<Operands> result;  ///< after TO, or with receivers after WHO RECEIVES THE RESULT; may be null
  Reducing form = Reducing::kWhole;
  std::optional<Token> timing;
  std::vector<Token> operators;  ///< after USING THE; more than one is an error
};

struct Synchronize {
  Token verb;
  std::optional<Token> timing;
  std::vector<NameClause> names;
};

struct Await {
  Span words;  ///< AWAITS COMPLETION
  std::optional<String> name;
};

/// A string, or THE VALUE OF one.
struct Phrase {
  Span span;
  bool is_lookup = false;
  String string;
};

using Item = std::variant<Phrase, Expression>;

struct Output {
  std::vector<Item> items;
};

struct Execute {
  std::vector<Item> items;
};

struct Statistic {
  Span span;
  /// The word that tells it from the others: ABSOLUTE for MEDIAN ABSOLUTE DEVIATION, STANDARD, HARMONIC, SUM, ...
  TokenType word{};
  Box<Expression> rank;  ///< null but for PERCENTILE
};

/// What is logged or expected.
struct Measure {
  std::optional<Token> opening;       ///< EACH, THE, or the A of A HISTOGRAM
  std::vector<Statistic> statistics;  ///< only after THE
  Expression value;
};

struct Column {
  Span span;
  Measure measure;
  Phrase heading;
  std::vector<Statistic> across;  ///< WITH THE ... ACROSS TASKS
};

struct Log {
  std::vector<Column> columns;
};

struct Expect {
  Measure measure;
  Test test{};
  Box<Expression> tolerance;  ///< null but for WITHIN
  Box<Expression> bound;      ///< with `across` it is a percentage of that, and may be null
  std::optional<Statistic> across;
  std::optional<String> text;
  std::string wording;  ///< all after the verb, on one line
};

/// COMPUTES AGGREGATES, and RESETS, STORES or RESTORES ITS COUNTERS.
struct FixedAction {
  Token verb;
};

struct Delay {
  Token verb;  ///< COMPUTES or SLEEPS
  Quantity duration;
};

struct TouchRegion {
  std::optional<Quantity> items;
  std::optional<Quantity> size;
  Box<Expression> times;  ///< may be null
  std::optional<Quantity> stride;
  bool random_stride = false;
};

struct TouchBuffers {
  bool all = false;
  Box<Expression> number;  ///< null for ALL and for THE CURRENT MESSAGE BUFFER
};

struct Assign {
  Box<Expression> processor;  ///< null for A RANDOM PROCESSOR
};

/// Some tasks do something.
struct Simple {
  using Action = std::variant<Send, Receive, Multicast, Gather, Scatter, Exchange, Reduce, Synchronize, Await, Output,
                              Execute, Log, Expect, FixedAction, Delay, TouchRegion, TouchBuffers, Assign>;

  Tasks subject;
  Action action;
  Box<Expression> group_key;  ///< after GROUPED BY; may be null
};

struct Statement;

struct Block {
  std::vector<Statement> steps;
};

struct ForEach {
  Name variable;
  std::vector<Range> ranges;
  Box<Statement> body;
};

/// OR UNTIL "heading" IS KNOWN TO so many PERCENT
struct Until {
  Span span;
  String heading;
  Expression percent;
};

/// A counted loop if the unit is REPETITIONS, else a timed one.
struct Loop {
  Quantity length;
  std::optional<Quantity> warmup;
  bool synchronize = false;
  Box<Statement> body;
  std::optional<Span> at_most;
  Box<Until> until;  ///< may be null
};

/// Any of the limits may be null.
struct RandomTask {
  Span span;
  Box<Expression> less_than;
  Box<Expression> greater_than;
  Box<Interval> within;
  Box<Expression> excluded;  ///< OTHER THAN alone, or BUT NOT after another limit
};

struct Binding {
  Span span;
  Name name;
  std::variant<Expression, Tasks, RandomTask> value;
};

struct Let {
  std::vector<Binding> bindings;
  Box<Statement> body;
};

struct If {
  Box<Condition> condition;
  Box<Statement> then;
  Box<Statement> otherwise;  ///< may be null
};

struct Assert {
  String claim;
  Box<Condition> condition;
};

struct Perform {
  Name pattern;
  std::vector<Expression> arguments;
};

struct Statement {
  Span span;
  std::variant<Box<Simple>, Block, ForEach, Loop, Let, If, Assert, Perform> node;
};

/// A top-level chain.
struct Sentence {
  Span span;
  std::vector<Statement> steps;
  bool has_period = false;
};

struct RequireVersion {
  String version;
};

struct Parameter {
  Name name;
  String description;
  String long_name;
  String short_name;
  Expression default_value;
};

struct BackendDeclares {
  String code;
};

struct Pattern {
  Name name;
  std::vector<Name> parameters;
  Box<Statement> body;
};

struct Declaration {
  Span span;
  std::variant<RequireVersion, Parameter, BackendDeclares, Pattern> node;
  bool has_period = false;
};

struct Program {
  std::vector<Declaration> declarations;
  std::vector<Sentence> sentences;
};

}  // namespace parlance::syntax
