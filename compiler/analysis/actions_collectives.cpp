#include <fmt/core.h>

#include "compiler/analysis/actions.h"
#include "compiler/analysis/message_rules.h"

namespace parlance::analysis {
namespace {

std::vector<Forbidden> forbidding(std::initializer_list<std::optional<VariableId>> variables, Forbidden why) {
  std::vector<Forbidden> forbidden;
  for (const std::optional<VariableId>& variable : variables) {
    if (variable) {
      forbidden.emplace_back(why).variable = *variable;
    }
  }
  return forbidden;
}

}  // namespace

bool ActionChecker::check_if_collective(const syntax::Simple& statement) {
  return std::visit(
      [&](const auto& action) {
        constexpr bool kIsCollective = requires { this->check(action, Source()); };
        if constexpr (kIsCollective) {
          std::optional<Scopes::Frame> frame(scopes_);
          const Source source = enter(statement.subject, Side::kSource);
          expressions_.check(statement.group_key, Context::kTaskDescription);
          if constexpr (std::is_same_v<decltype(action), const syntax::Reduce&>) {
            // Its operands see neither side's variable, but whatever those hide.
            const Source receiver = action.receivers ? enter(*action.receivers, Side::kSource) : std::nullopt;
            frame.reset();
            expressions_.forbid(forbidding(
                {source, receiver},
                {.kind = &source::kBadReduction,
                 .reason = "differs from task to task, so it cannot describe the operands of a reduction",
                 .fix =
                     "the members must agree on those; for several counts, put the reduction in a 'for each' loop"}));
          }
          this->check(action, source);
          expressions_.forbid({});
        }
        return kIsCollective;
      },
      statement.action);
}

void ActionChecker::check(const syntax::Multicast& multicast, Source /*source*/) {
  check(multicast.message);
  enter(multicast.receivers, Side::kTarget);
  names_.give(multicast.message.attributes.names, is_asynchronous(multicast.message.timing));
}

void ActionChecker::check_all_but_size(const syntax::Message& message, std::initializer_list<Source> variables) {
  expressions_.forbid(forbidding(variables, {.kind = &source::kCannotAgree,
                                             .reason = "differs from task to task, but the members must agree on this",
                                             .fix = "let only the size of a gather or a scatter depend on the task"}));
  expressions_.check(message.count.value, Context::kMessage);
  check(message.attributes);
  expressions_.forbid({});
  names_.give(message.attributes.names, is_asynchronous(message.timing));
}

void ActionChecker::check(const syntax::Gather& gather, Source source) {
  expressions_.check(gather.message.size, Context::kMessage);
  check_all_but_size(gather.message, {source});
  if (std::holds_alternative<syntax::Tasks::AllOther>(gather.receivers.node)) {
    reporter_
        .report(source::kCannotAgree, gather.receivers.span,
                fmt::format("{} are different for each sender, but the members of a gather must agree on its receivers",
                            reporter_.quote(gather.receivers.span)))
        .fix("write 'all tasks'");
  }
  enter(gather.receivers, Side::kEither);
}

void ActionChecker::check(const syntax::Scatter& scatter, Source source) {
  const Source receiver = enter(scatter.receivers, Side::kEither);
  expressions_.check(scatter.message.size, Context::kMessage);
  check_all_but_size(scatter.message, {source, receiver});
}

void ActionChecker::check(const syntax::Exchange& exchange, Source source) {
  expressions_.forbid(forbidding(
      {source},
      {.kind = &source::kCannotAgree,
       .reason = "differs from task to task, but the members of an exchange must agree on one size",
       .fix = "for a size for each sender, write 'multicast ... to all other tasks'; for each pair, 'send'"}));
  expressions_.check(exchange.message.size, Context::kMessage);
  check_all_but_size(exchange.message, {source});
}

void ActionChecker::check(const syntax::Reduce& reduce, Source /*source*/) {
  check(reduce.input);
  if (reduce.result) {
    check(*reduce.result);
  }
  names_.give(reduce.input.attributes.names, is_asynchronous(reduce.timing));
  check_rules(reduce, reporter_);
}

void ActionChecker::check(const syntax::Synchronize& synchronize, Source /*source*/) {
  names_.give(synchronize.names, is_asynchronous(synchronize.timing));
}

void ActionChecker::check(const syntax::Operands& operands) {
  if (operands.elements) {
    expressions_.check(operands.elements->count.value, Context::kMessage);
  }
  check(operands.attributes);
}

}  // namespace parlance::analysis
