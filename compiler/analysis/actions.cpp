#include "compiler/analysis/actions.h"

#include <fmt/core.h>

#include "compiler/analysis/declarations.h"
#include "compiler/analysis/message_rules.h"
#include "compiler/analysis/statistic_rules.h"
#include "runtime/values/overloaded.h"

namespace parlance::analysis {
namespace {

using syntax::Tasks;

const syntax::Name* variable_of(const Tasks& tasks) {
  return std::visit(Overloaded{
                        [](const Tasks::All& all) { return all.variable ? &*all.variable : nullptr; },
                        [](const Tasks::SuchThat& such) { return &such.variable; },
                        [](const Tasks::Group& group) { return &group.name; },
                        [](const auto&) -> const syntax::Name* { return nullptr; },
                    },
                    tasks.node);
}

}  // namespace

void ActionChecker::check(const syntax::Simple& statement) {
  const Scopes::Frame frame(scopes_);
  if (check_if_collective(statement)) {
    return;
  }
  if (statement.group_key) {
    reporter_.report(source::kMisplacedClause, statement.group_key->span, "only a collective can be split into groups")
        .fix("leave out 'grouped by', and say who acts with 'tasks t such that ...'");
  }
  std::visit(Overloaded{
                 [&](const syntax::Receive& receive) { check(statement.subject, receive); },
                 [&](const auto& action) {
                   if constexpr (requires { this->check(action); }) {
                     enter(statement.subject, Side::kSource);
                     this->check(action);
                   }
                 },
             },
             statement.action);
}

void ActionChecker::check_group(const Tasks& members) {
  const Scopes::Frame frame(scopes_);
  enter(members, Side::kSource, Context::kBinding);
}

std::optional<VariableId> ActionChecker::enter(const Tasks& tasks, Side side, Context context) {
  check_side(tasks, side);
  const std::optional<VariableId> variable = declare(tasks);
  check_members(tasks, context);
  return variable;
}

std::optional<VariableId> ActionChecker::declare(const Tasks& tasks) {
  const syntax::Name* name = variable_of(tasks);
  if (name == nullptr) {
    return std::nullopt;
  }
  const bool is_group = std::holds_alternative<Tasks::Group>(tasks.node);
  if (is_group) {
    resolve_group(*name);
  }
  return scopes_.bind(*name, is_group ? Role::kGroupMember : Role::kTask, tasks.span);
}

void ActionChecker::resolve_group(const syntax::Name& name) {
  expressions_.note_if_gap(name, Context::kTaskDescription, true);
  if (const auto group = scopes_.find_group(name.text)) {
    scopes_[*group].is_used = true;
    resolution_.uses.emplace(&name, *group);
    return;
  }
  auto details = reporter_.report(source::kUnknownGroup, name.span,
                                  fmt::format("there is no group {} here", reporter_.quote(name.span)));
  const std::string shown = source::abbreviate(name.text);
  if (scopes_.find_number(name.text)) {
    details.fix(fmt::format("that is a number; write 'task {}'", shown));
  } else if (const auto similar = reporter_.is_full() ? std::nullopt : scopes_.find_similar(name.text, true)) {
    details.fix(fmt::format("write '{}'", *similar));
  } else {
    details.fix(fmt::format("bind it first: 'let {} be tasks t such that ... while ...'", shown));
  }
}

void ActionChecker::check_members(const Tasks& tasks, Context context) {
  std::visit(Overloaded{
                 [&](const Tasks::SuchThat& such) { expressions_.check(such.condition, context); },
                 [&](const Tasks::Listed& listed) { expressions_.check(listed.ranges, context); },
                 [&](const Tasks::One& one) { expressions_.check(one.number, context); },
                 [](const auto&) {},
             },
             tasks.node);
}

void ActionChecker::check_side(const Tasks& tasks, Side side) {
  if (side == Side::kTarget && std::holds_alternative<Tasks::All>(tasks.node)) {
    reporter_
        .report(source::kMisplacedTasks, tasks.span,
                fmt::format("{} cannot be the receivers of a message", reporter_.quote(tasks.span)))
        .fix("write 'all other tasks', or 'tasks r such that r >= 0' to include the sender");
  } else if (side == Side::kSource && std::holds_alternative<Tasks::AllOther>(tasks.node)) {
    reporter_
        .report(source::kMisplacedTasks, tasks.span,
                fmt::format("{} can only be the receivers of a message", reporter_.quote(tasks.span)))
        .fix("write 'all tasks', or say who is left out: 'tasks t such that t <> 0'");
  }
}

void ActionChecker::check(const syntax::Send& send) {
  enter(send.receivers, Side::kTarget);
  check(send.message);
  const bool sender_waits_later = is_asynchronous(send.message.timing);
  const bool receiver_waits_later =
      send.changes && send.changes->timing ? is_asynchronous(send.changes->timing) : sender_waits_later;
  names_.give(send.message.attributes.names, sender_waits_later || receiver_waits_later);
  if (send.changes) {
    check(send.changes->attributes);
    names_.give(send.changes->attributes.names, receiver_waits_later);
  }
  check_rules(send, reporter_);
}

void ActionChecker::check(const syntax::Await& await) {
  if (await.name) {
    names_.await(*await.name);
  }
}

void ActionChecker::check(const Tasks& receivers, const syntax::Receive& receive) {
  check_side(receivers, Side::kTarget);
  check_side(receive.senders, Side::kSource);
  if (variable_of(receivers) != nullptr && variable_of(receive.senders) != nullptr) {
    check_distinct(*variable_of(receivers), *variable_of(receive.senders));
  }
  const std::optional<VariableId> receiver = declare(receivers);
  const std::optional<VariableId> sender = declare(receive.senders);
  check_members(receive.senders, Context::kTaskDescription);
  // Nothing but the senders' description has had the chance to use the receivers' variable.
  if (receiver && (!sender || scopes_[*receiver].is_used)) {
    resolution_.receivers_are_outer.insert(&receive);
    if (sender) {
      expressions_.forbid({{*sender, &source::kClashingVariables,
                            "cannot help to choose the receivers, because the senders depend on the receivers"}});
    }
  }
  check_members(receivers, Context::kTaskDescription);
  expressions_.forbid({});
  check(receive.message);
  names_.give(receive.message.attributes.names, is_asynchronous(receive.message.timing));
}

/// Which side depends on the other is told from the names in their conditions, so each must mean one thing.
void ActionChecker::check_distinct(const syntax::Name& receiver, const syntax::Name& sender) {
  if (receiver.text == sender.text) {
    reporter_
        .report(source::kClashingVariables, sender.span,
                fmt::format("the senders and the receivers are both called {}", reporter_.quote(sender.span)))
        .fix("give one side another name")
        .label(receiver.span, "the receivers are named here");
    return;
  }
  for (const syntax::Name* name : {&receiver, &sender}) {
    if (const auto outer = scopes_.find_number(name->text)) {
      reporter_
          .report(source::kClashingVariables, name->span,
                  fmt::format("{} is already a variable, and when both sides of 'receives' declare one, neither may "
                              "hide another",
                              reporter_.quote(name->span)))
          .fix("choose another name")
          .label(scopes_[*outer].span, "the other is declared here");
    }
  }
}

void ActionChecker::check(const syntax::Message& message) {
  expressions_.check(message.count.value, Context::kMessage);
  expressions_.check(message.size, Context::kMessage);
  check(message.attributes);
}

void ActionChecker::check(const syntax::Attributes& attributes) {
  if (attributes.alignment) {
    expressions_.check(attributes.alignment->amount, Context::kMessage);
  }
  if (attributes.tag) {
    if (const auto* number = std::get_if<syntax::Box<syntax::Expression>>(&attributes.tag->value)) {
      expressions_.check(*number, Context::kMessage);
    }
  }
  if (attributes.place) {
    expressions_.check(attributes.place->offset, Context::kMessage);
    expressions_.check(attributes.place->buffer, Context::kMessage);
  }
}

void ActionChecker::check(const syntax::Output& output) {
  for (const syntax::Item& item : output.items) {
    if (const auto* value = std::get_if<syntax::Expression>(&item)) {
      expressions_.check(*value, Context::kRunTime);
    }
  }
}

void ActionChecker::check(const syntax::Execute& execute) {
  for (const syntax::Item& item : execute.items) {
    const auto* phrase = std::get_if<syntax::Phrase>(&item);
    if (phrase == nullptr) {
      expressions_.check(std::get<syntax::Expression>(item), Context::kRunTime);
    } else if (phrase->is_lookup) {
      reporter_
          .report(source::kUnsupported, phrase->span,
                  "'the value of' is not supported in 'backend executes': it is known only after the code is compiled")
          .fix("read an environment variable with getenv(), or pass a parameter");
    } else {
      note_parameters_in_code(phrase->string.value, scopes_);
    }
  }
}

void ActionChecker::check(const syntax::Measure& measure) {
  for (const syntax::Statistic& statistic : measure.statistics) {
    expressions_.check(statistic.rank, Context::kRunTime);
  }
  expressions_.check(measure.value, Context::kRunTime);
}

void ActionChecker::check(const syntax::Log& log) {
  for (const syntax::Column& column : log.columns) {
    check(column.measure);
    check_rules(column, reporter_);
  }
}

void ActionChecker::check(const syntax::Expect& expect) {
  check(expect.measure);
  expressions_.check(expect.tolerance, Context::kRunTime);
  expressions_.check(expect.bound, Context::kRunTime);
  check_rules(expect, reporter_);
  scopes_.note_visible_as_shown();
}

void ActionChecker::check(const syntax::TouchRegion& touch) {
  expressions_.check(touch.items, Context::kPlanning);
  expressions_.check(touch.size, Context::kPlanning);
  expressions_.check(touch.times, Context::kPlanning);
  expressions_.check(touch.stride, Context::kPlanning);
}

}  // namespace parlance::analysis
