#include "compiler/analysis/expressions.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/analysis/calls.h"
#include "compiler/analysis/literals.h"
#include "runtime/values/overloaded.h"

namespace parlance::analysis {
namespace {

/// What people call things who know MPI or another language.
std::string_view hint_for(std::string_view name) {
  const auto is_one_of = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
  };
  if (is_one_of({"rank", "myrank", "my_rank", "me", "self", "my_task"})) {
    return "give the tasks a variable, as in 'all tasks t output t'";
  }
  if (is_one_of({"np", "nprocs", "numprocs", "num_procs", "nranks", "num_ranks", "ntasks", "world_size"})) {
    return "write 'num_tasks'";
  }
  if (name.starts_with("elapsed")) {
    return "write 'elapsed_usecs', which is in microseconds";
  }
  if (is_one_of({"messages_sent", "messages_received", "total_messages"})) {
    return "the counters of messages are 'msgs_sent', 'msgs_received' and 'total_msgs'";
  }
  return "bind it with 'let' or 'for each', or declare it as a parameter";
}

}  // namespace

void ExpressionChecker::check(const syntax::Expression& expression, Context context) {
  std::visit(Overloaded{
                 [&](const syntax::Number& number) {
                   if (is_decimal(number)) {
                     check_decimal(expression.span, context);
                   }
                 },
                 [&](const syntax::Name& name) { resolve(name, context); },
                 [&](const syntax::MyTask&) { check_my_task(expression.span, context); },
                 [&](const syntax::Parenthesized& parenthesized) { check(parenthesized.inner, context); },
                 [&](const syntax::Prefixed& prefixed) { check(prefixed.operand, context); },
                 [&](const syntax::Operation& operation) { check(operation.operands, context); },
                 [&](const syntax::Call& call) {
                   check_call(call, context, reporter_);
                   check_as(call.function.type == syntax::TokenType::kReal ? Numbers::kReal : numbers_, call.arguments,
                            context);
                 },
                 [&](const syntax::MeshCall& call) {
                   check_call(call, reporter_);
                   check(call.sides, context);
                   check(call.arguments, context);
                 },
                 [&](const syntax::FileCall& call) {
                   check_call(call, context, reporter_);
                   check(call.numbers, context);
                 },
                 [&](const syntax::Conditional& conditional) {
                   check(conditional.arms, context);
                   check(conditional.conditions, context);
                 },
             },
             expression.node);
}

void ExpressionChecker::check(const syntax::Condition& condition, Context context) {
  std::visit(Overloaded{
                 [&](const syntax::Comparison& comparison) {
                   check(comparison.left, context);
                   check(comparison.right, context);
                 },
                 [&](const syntax::Parity& parity) { check(parity.value, context); },
                 [&](const syntax::Membership& membership) { check_membership(membership, context); },
                 [&](const syntax::Junction& junction) { check(junction.parts, context); },
                 [&](const syntax::ParenthesizedCondition& parenthesized) { check(parenthesized.inner, context); },
             },
             condition.node);
}

void ExpressionChecker::check(const syntax::Range& range, Context context) {
  if (const auto* sequence = std::get_if<syntax::Sequence>(&range.node)) {
    check(sequence->terms, context);
    check(sequence->bound, context);
  } else {
    check_comprehension(std::get<syntax::Comprehension>(range.node), context);
  }
}

void ExpressionChecker::check(const syntax::Interval& interval, Context context) {
  check(interval.first, context);
  check(interval.last, context);
}

void ExpressionChecker::check_comprehension(const syntax::Comprehension& comprehension, Context context) {
  const Scopes::Frame frame(scopes_);
  for (const syntax::Generator& generator : comprehension.generators) {
    check(generator.ranges, context);
    scopes_.bind(generator.variable, Role::kGenerator, generator.span);
  }
  check(comprehension.value, context);
  check(comprehension.filter, context);
}

void ExpressionChecker::check_membership(const syntax::Membership& membership, Context context) {
  const Numbers numbers =
      std::holds_alternative<syntax::Box<syntax::Interval>>(membership.set) ? numbers_ : Numbers::kWhole;
  check_as(numbers, membership.value, context);
  std::visit([&](const auto& set) { check_as(numbers, set, context); }, membership.set);
  if (const auto* interval = std::get_if<syntax::Box<syntax::Interval>>(&membership.set)) {
    reporter_.report(source::kOldInterval, (*interval)->span, "'is in [p, q]' is an old form")
        .fix("write the range as '{p, ..., q}'");
  }
}

void ExpressionChecker::check_duration(const syntax::Quantity& duration) {
  duration_has_decimal_ = false;
  check_as(Numbers::kDuration, duration, Context::kPlanning);
  if (duration_has_decimal_) {
    resolution_.fractional_durations.insert(&duration);
  }
}

void ExpressionChecker::check_percentage(const syntax::Expression& percentage) {
  check_as(Numbers::kReal, percentage, Context::kPlanning);
}

void ExpressionChecker::check_decimal(source::Span span, Context context) {
  duration_has_decimal_ = duration_has_decimal_ || numbers_ == Numbers::kDuration;
  if (numbers_ == Numbers::kReal || numbers_ == Numbers::kDuration ||
      (numbers_ == Numbers::kByContext && context == Context::kRunTime)) {
    return;
  }
  const bool is_variable =
      context == Context::kBinding || context == Context::kArgument || context == Context::kDefault;
  const std::string_view reason = numbers_ == Numbers::kWhole            ? "'is in' tests whole numbers"
                                  : is_variable                          ? "a variable holds a whole number"
                                  : context == Context::kMessage         ? "messages have whole sizes, counts and tags"
                                  : context == Context::kTaskDescription ? "tasks have whole numbers"
                                                                         : "this is worked out in whole numbers";
  reporter_.report(source::kBadNumber, span, fmt::format("{} has a fraction, but {}", reporter_.quote(span), reason))
      .fix(fmt::format("{}, or round a whole expression as in 'real({} * n)'",
                       context == Context::kMessage || is_variable ? "use a smaller unit" : "write a whole number",
                       source::abbreviate(reporter_.file().text(span))));
}

void ExpressionChecker::check_my_task(source::Span span, Context context) {
  if (context != Context::kIfCondition) {
    reporter_
        .report(source::kMisplacedMyTask, span,
                fmt::format("{} may be used only in the condition of an 'if' statement", reporter_.quote(span)))
        .fix(std::string(hint_for("my_task")));
  } else if (!std::exchange(has_seen_my_task_, true)) {
    reporter_
        .report(source::kMyTaskUsed, span,
                fmt::format("with {}, tasks take different branches, and a message needs both its ends to take part",
                            reporter_.quote(span)))
        .fix("where you can, select tasks with 'tasks t such that ...'");
  }
}

void ExpressionChecker::note_if_gap(const syntax::Name& name, Context context, bool is_group) {
  if (!name.text.empty() || name.span.begin != gap_offset_) {
    return;
  }
  gap_ = Gap{context, scopes_.visible(is_group)};
  std::erase_if(gap_->usable, [&](VariableId id) {
    return (context == Context::kDefault && scopes_[id].role == Role::kParameter) || scopes_[id].name.empty() ||
           std::ranges::find(forbidden_, id, &Forbidden::variable) != forbidden_.end();
  });
}

void ExpressionChecker::resolve(const syntax::Name& name, Context context) {
  note_if_gap(name, context, false);
  const std::optional<VariableId> found = scopes_.find_number(name.text);
  const std::optional<Meaning> builtin = found ? std::nullopt : predeclared(name.text);
  if (report_if_forbidden(name, found)) {
    return;
  }
  if (context == Context::kDefault && (found ? scopes_[*found].role == Role::kParameter : builtin || !lenient_)) {
    reporter_
        .report(source::kBadDefault, name.span,
                fmt::format("a default cannot use the variable {}", reporter_.quote(name.span)))
        .fix("give a constant default, such as -1, and work out the real value with 'let'");
  } else if (found) {
    scopes_[*found].is_used = true;
    resolution_.uses.emplace(&name, *found);
  } else if (builtin) {
    const auto* counter = std::get_if<Counter>(&*builtin);
    resolution_.uses.emplace(&name, counter == nullptr ? *builtin : resolve_counter(name, *counter, context));
  } else if (lenient_) {
    const VariableId parameter = scopes_.imply_parameter(name);
    resolution_.uses.emplace(&name, context == Context::kDefault ? Meaning(Zero{}) : parameter);
  } else {
    report_unknown(name);
  }
}

Meaning ExpressionChecker::resolve_counter(const syntax::Name& name, Counter counter, Context context) {
  if (context == Context::kRunTime) {
    return counter;
  }
  const bool is_error = context == Context::kBinding || context == Context::kArgument;
  reporter_
      .report(is_error ? source::kCounterInLet : source::kCounterIsZero, name.span,
              fmt::format("the counter {} {}, because this is worked out before the program runs",
                          reporter_.quote(name.span),
                          !is_error                      ? "is always 0 here"
                          : context == Context::kBinding ? "cannot be used in 'let'"
                                                         : "cannot be given to a pattern"))
      .fix("read counters in the values of 'logs' and 'outputs', and test them with 'expects'");
  return Zero{};
}

bool ExpressionChecker::report_if_forbidden(const syntax::Name& name, std::optional<VariableId> found) {
  const auto match = std::ranges::find_if(forbidden_, [&](const Forbidden& each) {
    return found ? each.variable == *found : scopes_[each.variable].name == name.text;
  });
  if (match == forbidden_.end()) {
    return false;
  }
  reporter_.report(*match->kind, name.span, fmt::format("{} {}", reporter_.quote(name.span), match->reason))
      .fix(std::string(match->fix))
      .label(scopes_[match->variable].span, "it is declared here");
  return true;
}

void ExpressionChecker::report_unknown(const syntax::Name& name) {
  auto details = reporter_.report(source::kUnknownVariable, name.span,
                                  fmt::format("there is no variable {} here", reporter_.quote(name.span)));
  // The hints search all variables, which only a bounded number of errors may do.
  if (reporter_.is_full()) {
    return;
  }
  const Variable* ended = scopes_.find_latest(name.text);
  if (scopes_.find_group(name.text)) {
    details.fix(fmt::format("that is a group; write 'task group {}'", source::abbreviate(name.text)));
  } else if (ended != nullptr) {
    details.label(ended->span, "this one does not reach that far");
    if (ended->role == Role::kLet || ended->role == Role::kLoop) {
      details.fix("'let' and 'for each' govern one statement; put '{' and '}' round several");
    }
  } else if (const auto similar = scopes_.find_similar(name.text, false)) {
    details.fix(fmt::format("write '{}'", *similar));
  } else {
    details.fix(std::string(hint_for(name.text)));
  }
}

}  // namespace parlance::analysis
