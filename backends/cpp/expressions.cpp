#include "backends/cpp/expressions.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace parlance::backends::cpp {
namespace {

/// A longer chain becomes statements: C++ compilers recurse on nested calls.
constexpr std::size_t kLongestNesting = 24;

const char* type_of(Context context) { return context == Context::kInteger ? "Int" : "double"; }

/// Of something that is an integer in both contexts.
std::string as(Context context, const std::string& integer) {
  return context == Context::kInteger ? integer : "double(" + integer + ")";
}

Lines as_integers(Context context, Lines values) {
  for (std::string& value : values) {
    value = context == Context::kInteger ? value : fmt::format("truncated({})", value);
  }
  return values;
}

std::vector<const ir::Expression*> each_of(const std::vector<ir::Expression>& expressions) {
  std::vector<const ir::Expression*> pointers;
  pointers.reserve(expressions.size());
  for (const ir::Expression& expression : expressions) {
    pointers.push_back(&expression);
  }
  return pointers;
}

std::string apply(ir::BinaryOperator op, Context context, const std::string& left, const std::string& right) {
  constexpr std::array kFunctions{"add",        "subtract",    "multiply", "divide", "mod",    "power",
                                  "shift_left", "shift_right", "bit_and",  "bit_or", "bit_xor"};
  const auto index = static_cast<std::size_t>(op);
  if (context == Context::kReal && op <= ir::BinaryOperator::kDivide) {
    return fmt::format("({} {} {})", left, "+-*/"[index], right);
  }
  return fmt::format("{}{}({}, {})", context == Context::kReal ? "real::" : "", kFunctions[index], left, right);
}

enum class Family : std::uint8_t { kNumeric, kList, kRounding, kIntegers, kMapping, kRandom };

struct Spelling {
  Family family;
  const char* name;
};

Spelling spelling_of(ir::Function function) {
  using enum ir::Function;
  switch (function) {
    case kAbs: return {Family::kNumeric, "magnitude"};
    case kBits: return {Family::kNumeric, "bits"};
    case kCbrt: return {Family::kNumeric, "cube_root"};
    case kFactor10: return {Family::kNumeric, "factor10"};
    case kLog10: return {Family::kNumeric, "logarithm"};
    case kRoot: return {Family::kNumeric, "root"};
    case kSqrt: return {Family::kNumeric, "square_root"};
    case kMax: return {Family::kList, "largest"};
    case kMin: return {Family::kList, "smallest"};
    case kCeiling: return {Family::kRounding, "round_up"};
    case kFloor: return {Family::kRounding, "round_down"};
    case kRound: return {Family::kRounding, "round_nearest"};
    case kTreeParent: return {Family::kIntegers, "tree_parent"};
    case kTreeChild: return {Family::kIntegers, "tree_child"};
    case kKnomialParent: return {Family::kIntegers, "knomial_parent"};
    case kKnomialChild: return {Family::kIntegers, "knomial_child"};
    case kKnomialChildren: return {Family::kIntegers, "knomial_children"};
    case kProcessorOf: return {Family::kMapping, "processor_of"};
    case kTaskOf: return {Family::kMapping, "task_of"};
    case kNodeOf: return {Family::kMapping, "node_of"};
    case kNodeCount: return {Family::kMapping, "node_count"};
    case kRandomUniform: return {Family::kRandom, "uniform"};
    case kRandomGaussian: return {Family::kRandom, "gaussian"};
    case kRandomPoisson: return {Family::kRandom, "poisson"};
    case kRandomPareto: return {Family::kRandom, "pareto"};
    default: return {Family::kIntegers, "bytes_for_bits"};
  }
}

}  // namespace

std::string Expressions::value(const ir::Expression& expression, Context context) {
  return std::visit([&](const auto& node) { return emit(node, context); }, expression.node);
}

std::string Expressions::condition(const ir::Condition& condition, Context context) {
  return std::visit([&](const auto& node) { return emit(node, context); }, condition.node);
}

std::string Expressions::in_order(const std::vector<const ir::Expression*>& operands, Context context,
                                  const std::function<std::string(const Lines&)>& combine) {
  Lines texts;
  int drawing = 0;
  for (const ir::Expression* operand : operands) {
    const int draws_before = draws_;
    texts.push_back(value(*operand, context));
    drawing += draws_ != draws_before ? 1 : 0;
  }
  if (drawing < 2) {
    return combine(texts);
  }
  std::string steps;
  for (std::string& text : texts) {
    const std::string name = names_.temporary("operand");
    steps += fmt::format("const {} {} = {}; ", type_of(context), name, text);
    text = name;
  }
  return fmt::format("[&] {{ {}return {}; }}()", steps, combine(texts));
}

std::string Expressions::emit(const ir::Literal& literal, Context context) {
  if (context == Context::kInteger) {
    if (!literal.integer) {
      return "out_of_range(" + string_literal(literal.text) + ")";
    }
    return *literal.integer == std::numeric_limits<Int>::min() ? "kSmallestInt" : std::to_string(*literal.integer);
  }
  if (std::isinf(literal.real)) {
    return literal.real < 0 ? "-__builtin_inf()" : "__builtin_inf()";
  }
  const std::string digits = fmt::format("{}", literal.real);
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

std::string Expressions::emit(const ir::VariableUse& use, Context context) { return as(context, names_.use(use.id)); }

std::string Expressions::emit(ir::Fact fact, Context context) {
  mentions_of_my_task_ += fact == ir::Fact::kMyTask ? 1 : 0;
  return as(context, fact == ir::Fact::kMyTask     ? access_.my_task
                     : fact == ir::Fact::kPageSize ? "page_size()"
                                                   : access_.surroundings + ".num_tasks()");
}

std::string Expressions::emit(Counter counter, Context context) {
  if (counter == Counter::kElapsedUsecs) {
    ++clock_readings_;
    return context == Context::kReal ? "now.elapsed_usecs()" : "truncated(now.elapsed_usecs())";
  }
  constexpr std::array kNames{
      "", "BytesSent", "BytesReceived", "TotalBytes", "MessagesSent", "MessagesReceived", "TotalMessages", "BitErrors"};
  return as(context, fmt::format("now.count(Counter::k{})", kNames[static_cast<std::size_t>(counter)]));
}

std::string Expressions::emit(const ir::Unary& unary, Context context) {
  const bool is_real = context == Context::kReal;
  const char* function = unary.op == ir::UnaryOperator::kNegate ? (is_real ? "-" : "negate")
                                                                : (is_real ? "real::complement" : "complement");
  return fmt::format("{}({})", function, value(*unary.operand, context));
}

std::string Expressions::emit(const ir::Chain& chain, Context context) {
  if (chain.operands.size() > kLongestNesting) {
    const std::string total = names_.temporary("total");
    std::string text = fmt::format("[&] {{ {} {} = {}; ", type_of(context), total, value(chain.operands[0], context));
    for (std::size_t i = 0; i < chain.operators.size(); ++i) {
      text += fmt::format("{} = {}; ", total,
                          apply(chain.operators[i], context, total, value(chain.operands[i + 1], context)));
    }
    return text + "return " + total + "; }()";
  }
  return in_order(each_of(chain.operands), context, [&](const Lines& operands) {
    std::string text = operands[0];
    for (std::size_t i = 0; i < chain.operators.size(); ++i) {
      text = apply(chain.operators[i], context, text, operands[i + 1]);
    }
    return text;
  });
}

std::string Expressions::emit(const ir::Call& call, Context context) {
  const bool is_real = context == Context::kReal;
  if (call.function == ir::Function::kReal) {
    return is_real ? real(call.arguments[0]) : "rounded(" + real(call.arguments[0]) + ")";
  }
  const Spelling spelling = spelling_of(call.function);
  const std::string name = (is_real ? "real::" : "") + std::string(spelling.name);
  draws_ += spelling.family == Family::kRandom ? 1 : 0;
  return in_order(each_of(call.arguments), context, [&](const Lines& arguments) {
    const std::string list = join(arguments, ", ");
    const std::string integers = join(as_integers(context, arguments), ", ");
    switch (spelling.family) {
      case Family::kNumeric: return fmt::format("{}({})", name, list);
      case Family::kList: return fmt::format("{}({{{}}})", name, list);
      case Family::kRounding: return is_real ? fmt::format("{}({})", name, list) : std::string(list);
      case Family::kIntegers: return as(context, fmt::format("{}({})", spelling.name, integers));
      case Family::kMapping:
        return as(context, fmt::format("{}.{}({})", access_.surroundings, spelling.name, integers));
      default: return fmt::format("{}.{}{}({})", access_.random, is_real ? "real_" : "", spelling.name, list);
    }
  });
}

std::string Expressions::emit(const ir::MeshCall& call, Context context) {
  constexpr std::array kNames{"mesh_neighbor", "mesh_coordinate", "mesh_distance"};
  return in_order(each_of(call.arguments), context, [&](const Lines& values) {
    const Lines arguments = as_integers(context, values);
    Lines sides;
    for (std::size_t axis = 0; axis < call.wraps.size(); ++axis) {
      sides.push_back(fmt::format("{{{}, {}}}", arguments[axis], call.wraps[axis]));
    }
    return as(context, fmt::format("{}({{{}}}, {})", kNames[static_cast<std::size_t>(call.function)], join(sides, ", "),
                                   join({arguments.begin() + 3, arguments.end()}, ", ")));
  });
}

std::string Expressions::emit(const ir::FileCall& call, Context context) {
  const Lines cell = as_integers(context, {value(*call.column, context), value(*call.row, context)});
  return fmt::format("file_{}({}, {{{}, {}, {}, {}}})", context == Context::kReal ? "real" : "integer", access_.files,
                     view_literal(call.path), join(cell, ", "), view_literal(call.column_separators),
                     view_literal(call.row_separators));
}

std::string Expressions::emit(const ir::Choice& choice, Context context) {
  const bool is_long = choice.values.size() > kLongestNesting;
  std::string arms;
  for (std::size_t i = 0; i < choice.conditions.size(); ++i) {
    const std::string test = condition(choice.conditions[i], context);
    const std::string arm = value(choice.values[i], context);
    arms += is_long ? fmt::format("if ({}) return {}; ", test, arm) : fmt::format("{} ? {} : ", test, arm);
  }
  const std::string last = value(choice.values.back(), context);
  return is_long ? fmt::format("[&]() -> {} {{ {}return {}; }}()", type_of(context), arms, last)
                 : fmt::format("({}{})", arms, last);
}

std::string Expressions::emit(const ir::Comparison& comparison, Context context) {
  constexpr std::array kSigns{"==", "!=", "<", ">", "<=", ">="};
  return in_order({&comparison.left, &comparison.right}, context, [&](const Lines& sides) {
    if (comparison.relation == ir::Relation::kDivides) {
      return fmt::format("{}divides({})", context == Context::kReal ? "real::" : "", join(sides, ", "));
    }
    return fmt::format("{} {} {}", sides[0], kSigns[static_cast<std::size_t>(comparison.relation)], sides[1]);
  });
}

std::string Expressions::emit(const ir::Parity& parity, Context context) {
  return fmt::format("{}{}is_odd({})", parity.odd ? "" : "!", context == Context::kReal ? "real::" : "",
                     value(parity.value, context));
}

std::string Expressions::emit(const ir::Membership& membership, Context /*context*/) {
  const std::string sought = names_.temporary("sought");
  const std::string among = names_.temporary("among");
  const std::string first = integer(membership.value);
  return fmt::format("{}[&] {{ const Int {} = {}; {} return {}.contains({}); }}()", membership.negated ? "!" : "",
                     sought, first, join(ranges(membership.ranges, among), " "), among, sought);
}

std::string Expressions::emit(const ir::Between& between, Context context) {
  return in_order({&between.value, &between.one_end, &between.other_end}, context, [&](const Lines& operands) {
    return fmt::format("{}between<{}>({})", between.negated ? "!" : "", type_of(context), join(operands, ", "));
  });
}

std::string Expressions::emit(const ir::Junction& junction, Context context) {
  Lines parts;
  for (const ir::Condition& part : junction.parts) {
    parts.push_back(condition(part, context));
  }
  const char* const sign = junction.needs_all ? " && " : " || ";
  // The compiler's time is quadratic in the length of one such chain, so a long one becomes a tree of functions.
  while (parts.size() > kLongestNesting) {
    Lines groups;
    for (auto first = parts.begin(); first != parts.end();) {
      const auto last = first + std::min<std::ptrdiff_t>(kLongestNesting, parts.end() - first);
      groups.push_back("[&] { return " + join({first, last}, sign) + "; }()");
      first = last;
    }
    parts = std::move(groups);
  }
  return "(" + join(parts, sign) + ")";
}

}  // namespace parlance::backends::cpp
