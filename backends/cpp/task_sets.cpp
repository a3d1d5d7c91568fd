#include "backends/cpp/task_sets.h"

#include <fmt/core.h>

#include <optional>

#include "runtime/values/overloaded.h"

namespace parlance::backends::cpp {
namespace {

Lines guarded(const std::string& test, Lines body) {
  body.insert(body.begin(), "if (" + test + ") {");
  body.emplace_back("}");
  return body;
}

}  // namespace

Lines TaskSets::for_each(const ir::Tasks& tasks, const Body& body, const std::string& other) {
  Lines lines;
  std::string members;
  std::string only;
  // Everything but a condition is written before the variable comes into scope.
  if (const auto* one = std::get_if<ir::OneTask>(&tasks.set)) {
    only = expressions_.integer(one->task);
    if (std::holds_alternative<ir::Literal>(one->task.node)) {
      return guarded("plan.exists(" + only + ")", body(only));
    }
  } else if (const auto* group = std::get_if<ir::GroupMembers>(&tasks.set)) {
    members = names_.use(group->group);
  } else if (std::holds_alternative<ir::ListedTasks>(tasks.set)) {
    members = names_.temporary("listed");
    lines = collect(tasks, members);
  }
  std::optional<Names::Declared> variable;
  const std::string task = tasks.variable ? variable.emplace(names_, *tasks.variable).name() : names_.temporary("task");

  lines.push_back(!only.empty()      ? fmt::format("if (const Int {0} = {1}; plan.exists({0})) {{", task, only)
                  : !members.empty() ? fmt::format("for (const Int {} : {}) {{", task, members)
                                     : fmt::format("for (Int {0} = 0; {0} < plan.num_tasks(); ++{0}) {{", task));
  if (const auto* such = std::get_if<ir::TasksSuchThat>(&tasks.set)) {
    append(lines, guarded(expressions_.condition(such->condition), body(task)));
  } else if (std::holds_alternative<ir::OtherTasks>(tasks.set)) {
    append(lines, guarded(task + " != " + other, body(task)));
  } else {
    append(lines, body(task));
  }
  lines.emplace_back("}");
  return lines;
}

Lines TaskSets::for_each_in(const std::string& set, std::optional<ir::VariableId> variable, const Body& body) {
  std::optional<Names::Declared> declared;
  const std::string task = variable ? declared.emplace(names_, *variable).name() : names_.temporary("task");
  Lines lines{fmt::format("for (const Int {} : {}) {{", task, set)};
  append(lines, body(task));
  lines.emplace_back("}");
  return lines;
}

Lines TaskSets::if_this_task_is_in(const ir::Tasks& tasks, const Body& body, const std::string& other) {
  Lines lines;
  std::optional<Names::Declared> variable;
  const std::string task = tasks.variable ? variable.emplace(names_, *tasks.variable).name() : "plan.task()";
  const std::string test =
      std::visit(Overloaded{
                     [](const ir::AllTasks&) { return std::string(); },
                     [&](const ir::OtherTasks&) { return task + " != " + other; },
                     [&](const ir::OneTask& one) { return task + " == " + expressions_.integer(one.task); },
                     [&](const ir::TasksSuchThat& such) { return expressions_.condition(such.condition); },
                     [&](const ir::GroupMembers& group) { return names_.use(group.group) + ".contains(" + task + ")"; },
                     [&](const ir::ListedTasks& listed) {
                       const std::string name = names_.temporary("listed");
                       lines = expressions_.ranges(listed.ranges, name);
                       return name + ".contains(" + task + ")";
                     },
                 },
                 tasks.set);
  if (variable) {
    lines.insert(lines.begin(), {"{", "const Int " + task + " = plan.task();"});
  }
  append(lines, test.empty() ? body(task) : guarded(test, body(task)));
  if (variable) {
    lines.emplace_back("}");
  }
  return lines;
}

Lines TaskSets::collect(const ir::Tasks& tasks, const std::string& name, const std::string& other) {
  const auto made_by = [&](const std::string& function, const std::string& argument) {
    return fmt::format("const TaskSet {} = TaskSet::{}({}{}plan.num_tasks());", name, function, argument,
                       argument.empty() ? "" : ", ");
  };
  return std::visit(Overloaded{
                        [&](const ir::AllTasks&) { return Lines{made_by("all", "")}; },
                        [&](const ir::OtherTasks&) { return Lines{made_by("all_but", other)}; },
                        [&](const ir::OneTask& one) { return Lines{made_by("only", expressions_.integer(one.task))}; },
                        [&](const ir::GroupMembers& group) {
                          return Lines{fmt::format("const TaskSet& {} = {};", name, names_.use(group.group))};
                        },
                        [&](const ir::ListedTasks& listed) {
                          const std::string values = names_.temporary("values");
                          Lines lines = expressions_.ranges(listed.ranges, values);
                          lines.push_back(made_by("listed", values));
                          return lines;
                        },
                        [&](const ir::TasksSuchThat&) {
                          Lines lines{"TaskSet " + name + ";"};
                          append(lines, for_each(tasks, [&](const std::string& task) {
                                   return Lines{name + ".append(" + task + ");"};
                                 }));
                          return lines;
                        },
                    },
                    tasks.set);
}

}  // namespace parlance::backends::cpp
