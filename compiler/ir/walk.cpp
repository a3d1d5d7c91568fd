#include "compiler/ir/walk.h"

#include "runtime/values/overloaded.h"

namespace parlance::ir {

void for_each_statement(const Block& block, const std::function<void(const Statement&)>& visit) {
  for (const Statement& statement : block) {
    visit(statement);
    std::visit(
        [&](const auto& node) {
          if constexpr (requires { node.body; }) {
            for_each_statement(node.body, visit);
          } else if constexpr (requires { node.otherwise; }) {
            for_each_statement(node.then, visit);
            for_each_statement(node.otherwise, visit);
          }
        },
        statement.node);
  }
}

void for_each_statement(const Program& program, const std::function<void(const Statement&)>& visit) {
  for (const Sentence& sentence : program.sentences) {
    for_each_statement(sentence.body, visit);
  }
}

namespace {

template <typename... Parts>
void add_all(Uses& uses, const Parts&... parts) {
  (uses.add(parts), ...);
}

}  // namespace

void Uses::add(const Expression& expression) {
  std::visit(Overloaded{
                 [&](const VariableUse& use) { variables.insert(use.id); },
                 [&](Fact fact) { my_task = my_task || fact == Fact::kMyTask; },
                 [&](const Unary& unary) { add(*unary.operand); },
                 [&](const Chain& chain) { add(chain.operands); },
                 [&](const Call& call) {
                   draws =
                       draws || (call.function >= Function::kRandomUniform && call.function <= Function::kRandomPareto);
                   add(call.arguments);
                 },
                 [&](const MeshCall& call) { add(call.arguments); },
                 [&](const FileCall& call) { add_all(*this, *call.column, *call.row); },
                 [&](const Choice& choice) { add_all(*this, choice.conditions, choice.values); },
                 [](const Literal&) {},
                 [](Counter) {},
             },
             expression.node);
}

void Uses::add(const Condition& condition) {
  std::visit(Overloaded{
                 [&](const Comparison& test) { add_all(*this, test.left, test.right); },
                 [&](const Parity& test) { add(test.value); },
                 [&](const Membership& test) { add_all(*this, test.value, test.ranges); },
                 [&](const Between& test) { add_all(*this, test.value, test.one_end, test.other_end); },
                 [&](const Junction& junction) { add(junction.parts); },
             },
             condition.node);
}

void Uses::add(const Range& range) {
  std::visit(Overloaded{
                 [&](const Sequence& sequence) { add_all(*this, sequence.terms, sequence.bound); },
                 [&](const Comprehension& comprehension) {
                   add_all(*this, comprehension.value, comprehension.filter);
                   for (const Generator& generator : comprehension.generators) {
                     add(generator.ranges);
                   }
                 },
             },
             range.node);
}

void Uses::add(const Tasks& tasks) {
  std::visit(Overloaded{
                 [&](const OneTask& one) { add(one.task); },
                 [&](const ListedTasks& listed) { add(listed.ranges); },
                 [&](const TasksSuchThat& such) { add(such.condition); },
                 [&](const GroupMembers& group) { variables.insert(group.group); },
                 [](const auto&) {},
             },
             tasks.set);
}

void Uses::add(const Place& place) { add_all(*this, place.buffer, place.offset, place.alignment_bytes); }

void Uses::add(const Message& message) {
  add_all(*this, message.count, message.size, message.place);
  if (const auto* tag = std::get_if<Expression>(&message.tag)) {
    add(*tag);
  }
}

void Uses::add(const Item& item) {
  if (const auto* value = std::get_if<Expression>(&item)) {
    add(*value);
  }
}

void Uses::add(const Column& column) { add_all(*this, column.percentile, column.value); }

void Uses::add(const Statement& statement) {
  const auto add_binding =
      Overloaded{[&](const RandomTask& task) { add_all(*this, task.low, task.high, task.excluded); },
                 [&](const auto& value) { add(value); }};
  std::visit(Overloaded{
                 [&](const Transfer& s) { add_all(*this, s.senders, s.receivers, s.send, s.receive); },
                 [&](const Multicast& s) { add_all(*this, s.senders, s.receivers, s.message, s.group_key); },
                 [&](const Gather& s) { add_all(*this, s.senders, s.receivers, s.message, s.group_key); },
                 [&](const Scatter& s) { add_all(*this, s.senders, s.receivers, s.message, s.group_key); },
                 [&](const Exchange& s) { add_all(*this, s.tasks, s.message, s.group_key); },
                 [&](const Synchronize& s) { add_all(*this, s.tasks, s.group_key); },
                 [&](const Expect& s) {
                   add_all(*this, s.tasks, s.percentile, s.value, s.bound, s.tolerance);
                   variables.insert(s.variables.begin(), s.variables.end());
                 },
                 [&](const Reduce& s) {
                   add_all(*this, s.contributors, s.receivers, s.input.count, s.input.place, s.result.count,
                           s.result.place, s.group_key);
                 },
                 [&](const Output& s) { add_all(*this, s.tasks, s.items); },
                 [&](const Execute& s) { add_all(*this, s.tasks, s.items); },
                 [&](const Log& s) { add_all(*this, s.tasks, s.columns); },
                 [&](const Delay& s) { add_all(*this, s.tasks, s.duration); },
                 [&](const TouchRegion& s) {
                   add_all(*this, s.tasks, s.region_bytes, s.item_bytes, s.items, s.times, s.stride_bytes);
                 },
                 [&](const TouchBuffers& s) { add_all(*this, s.tasks, s.number); },
                 [&](const Assign& s) { add_all(*this, s.tasks, s.processor); },
                 [&](const Assert& s) { add(s.condition); },
                 [&](const If& s) { add(s.condition); },
                 [&](const Let& s) {
                   for (const Binding& binding : s.bindings) {
                     std::visit(add_binding, binding.value);
                   }
                 },
                 [&](const ForEach& s) { add(s.ranges); },
                 [&](const Repeat& s) { add_all(*this, s.count, s.warmups); },
                 [&](const TimedLoop& s) { add_all(*this, s.duration, s.warmup); },
                 [&](const RepeatUntilKnown& s) { add_all(*this, s.limit, s.warmups, s.percent); },
                 [&](const auto& s) { add(s.tasks); },
             },
             statement.node);
}

}  // namespace parlance::ir
