#include <fmt/core.h>

#include <list>

#include "backends/cpp/statements.h"
#include "runtime/values/overloaded.h"

namespace parlance::backends::cpp {

Lines Statements::emit(const ir::Assert& assertion) {
  return {"if (!(" + planning_.condition(assertion.condition) + ")) {",
          "fail_assertion(" + view_literal(assertion.text) + ");", "}"};
}

Lines Statements::emit(const ir::If& branch) {
  const int mentions_before = planning_.mentions_of_my_task();
  const int changes_before = shared_changes_;
  Lines lines{"if (" + planning_.condition(branch.condition) + ") {"};
  const int splits_tasks = planning_.mentions_of_my_task() != mentions_before ? 1 : 0;
  my_task_branches_ += splits_tasks;
  append(lines, block(branch.then));
  if (!branch.otherwise.empty()) {
    lines.emplace_back("} else {");
    append(lines, block(branch.otherwise));
  }
  lines.emplace_back("}");
  my_task_branches_ -= splits_tasks;
  if (splits_tasks == 0 || shared_changes_ == changes_before) {
    return lines;
  }
  // What all tasks share may change in a branch only if all of them take it.
  const std::string takers = names_.temporary("takers");
  const std::string task = names_.temporary("task");
  lines.insert(
      lines.begin(),
      {"Int " + takers + " = 0;", fmt::format("for (Int {0} = 0; {0} < plan.num_tasks(); ++{0}) {{", task),
       fmt::format("{} += {} ? 1 : 0;", takers, Expressions(names_, {.my_task = task}).condition(branch.condition)),
       "}", "plan.begin_branch(" + takers + ");"});
  lines.emplace_back("plan.end_branch();");
  return lines;
}

Lines Statements::bind(const ir::Binding& binding, const std::string& name) {
  const auto limit = [&](const std::optional<ir::Expression>& value, const char* otherwise) {
    return value ? planning_.integer(*value) : otherwise;
  };
  return std::visit(
      Overloaded{
          [&](const ir::Expression& value) {
            return Lines{"const Int " + name + " = " + planning_.integer(value) + ";"};
          },
          [&](const ir::Tasks& group) { return tasks_.collect(group, name); },
          [&](const ir::RandomTask& random) {
            ++shared_changes_;
            return Lines{fmt::format("const Int {} = plan.random_task({}, {}, {});", name, limit(random.low, "0"),
                                     limit(random.high, "kLargestInt"), limit(random.excluded, "-1"))};
          },
      },
      binding.value);
}

Lines Statements::emit(const ir::Let& let) {
  Lines lines{"{"};
  std::list<Names::Declared> variables;
  for (const ir::Binding& binding : let.bindings) {
    lines.push_back(fmt::format("plan.at({});", binding.site));
    append(lines, bind(binding, variables.emplace_back(names_, binding.variable).name()));
  }
  append(lines, block(let.body));
  lines.emplace_back("}");
  return lines;
}

Lines Statements::emit(const ir::ForEach& loop) {
  const std::string values = names_.temporary("values");
  Lines lines = planning_.ranges(loop.ranges, values);
  const Names::Declared variable(names_, loop.variable);
  const std::size_t mark = names_.mark();
  Lines body = block(loop.body);
  if (names_.used_since(mark, loop.variable)) {
    append(lines, {fmt::format("for (const Int {} : {}) {{", variable.name(), values), "plan.step();"});
  } else {
    // As a counted loop, its identical iterations are stored once.
    append(lines, {"plan.begin_repeat({.count = " + values + ".size()});", "while (plan.next_iteration()) {"});
  }
  append(lines, std::move(body));
  lines.emplace_back("}");
  return lines;
}

std::string Statements::repetitions(const ir::Expression& count, const std::optional<ir::Expression>& warmups,
                                    bool synchronize) {
  std::string fields = ".count = " + planning_.integer(count);
  if (warmups) {
    fields += fmt::format(", .warmups = {}, .synchronize = {}", planning_.integer(*warmups), synchronize);
  }
  return "{" + fields + "}";
}

Lines Statements::emit(const ir::Repeat& loop) {
  Lines lines{"plan.begin_repeat(" + repetitions(loop.count, loop.warmups, loop.synchronize) + ");",
              "while (plan.next_iteration()) {"};
  append(lines, block(loop.body));
  lines.emplace_back("}");
  return lines;
}

Lines Statements::emit(const ir::TimedLoop& loop) {
  std::string fields = ".duration = " + duration(loop.duration);
  fields += loop.warmup ? ", .warmup = " + duration(*loop.warmup) : "";
  Lines lines{"plan.begin_timed_loop({" + fields + "});", "{"};
  append(lines, block(loop.body));
  append(lines, {"}", "plan.end_timed_loop();"});
  return lines;
}

Lines Statements::emit(const ir::RepeatUntilKnown& loop) {
  const std::string limit = repetitions(loop.limit, loop.warmups, loop.synchronize);
  Lines lines{fmt::format("if (plan.begin_until({{{}, {}, {}}})) {{", limit, view_literal(loop.heading),
                          planning_.real(loop.percent))};
  append(lines, block(loop.body));
  append(lines, {"plan.end_timed_loop();", "}"});
  return lines;
}

Lines Statements::emit(const ir::Assign& assign) {
  ++shared_changes_;
  // Every processor must make the same swaps, so even RANDOM_* draws from the stream that they share.
  Expressions shared(names_, {.random = "plan.shared_random()"});
  Lines lines = tasks_.for_each(assign.tasks, [&](const std::string& task) {
    return Lines{fmt::format(
        "plan.assign({}, {});", task,
        assign.processor ? shared.integer(*assign.processor) : "plan.shared_random().uniform(0, plan.num_tasks())")};
  });
  if (is_observed_) {
    lines.emplace_back("plan.execute({}, [](Moment&) {});  // shows a trace the new task numbers");
  }
  return lines;
}

}  // namespace parlance::backends::cpp
