#include <fmt/core.h>

#include "backends/cpp/spellings.h"
#include "backends/cpp/statements.h"
#include "compiler/ir/walk.h"

namespace parlance::backends::cpp {
namespace {

bool are_all_others(const ir::Tasks& tasks) { return std::holds_alternative<ir::OtherTasks>(tasks.set); }

Lines unless_empty(const std::string& set, Lines body) {
  body.insert(body.begin(), "if (!" + set + ".empty()) {");
  body.emplace_back("}");
  return body;
}

}  // namespace

// A processor computes each task's key once, and then looks at its own group only.
Statements::Sources Statements::collect_sources(const ir::Tasks& tasks, const char* role, const ir::GroupKey& key,
                                                bool has_target, Lines& lines) {
  Sources sources{.set = names_.temporary(role), .variable = tasks.variable};
  if (!key) {
    append(lines, tasks_.collect(tasks, sources.set));
    return sources;
  }
  const std::string named = names_.temporary("named");
  const std::string keys = names_.temporary("keys");
  sources.group = names_.temporary("group");
  append(lines, tasks_.collect(tasks, named));
  lines.push_back("GroupKeys " + keys + ";");
  const bool keys_everybody = has_target && !std::holds_alternative<ir::AllTasks>(tasks.set);
  Lines loop = tasks_.for_each_in(keys_everybody ? "TaskSet::all(plan.num_tasks())" : named, tasks.variable,
                                  [&](const std::string& task) {
                                    return Lines{fmt::format("{}.add({}, {});", keys, task, planning_.integer(*key))};
                                  });
  append(lines, keys_everybody ? unless_empty(named, std::move(loop)) : std::move(loop));
  append(lines, {fmt::format("const Group {} = {}.group_of(plan.task());", sources.group, keys),
                 fmt::format("const TaskSet {} = {}.among({});", sources.set, sources.group, named)});
  return sources;
}

Lines Statements::collect_targets(const ir::Tasks& tasks, const std::string& name, const Sources& sources,
                                  const std::string& source) {
  if (sources.group.empty()) {
    return tasks_.collect(tasks, name, source);
  }
  const std::string named = names_.temporary("named");
  Lines lines = tasks_.collect(tasks, named, source);
  lines.push_back(
      fmt::format("const TaskSet {} = {}.targets({}, {});", name, sources.group, named, are_all_others(tasks)));
  return lines;
}

Lines Statements::collect_sizes(const ir::Expression& size, const std::string& name, const std::string& owners,
                                std::optional<ir::VariableId> variable) {
  Lines lines{"BlockSizes " + name + ";"};
  append(lines, tasks_.for_each_in(owners, variable, [&](const std::string&) {
    return Lines{fmt::format("{}.push_back({});", name, planning_.integer(size))};
  }));
  return lines;
}

Lines Statements::emit(const ir::Multicast& multicast) {
  Lines lines;
  Sources senders;
  const auto add_sender = [&](const std::string& sender) {
    const std::string receivers = names_.temporary("receivers");
    Lines body = collect_targets(multicast.receivers, receivers, senders, sender);
    append(body, unless_empty(receivers, {fmt::format("plan.add_multicast_sender({}, {}, {});", sender, receivers,
                                                      message(multicast.message))}));
    return body;
  };
  if (multicast.group_key) {
    senders = collect_sources(multicast.senders, "senders", multicast.group_key, true, lines);
    append(lines, tasks_.for_each_in(senders.set, senders.variable, add_sender));
  } else {
    lines = tasks_.for_each(multicast.senders, add_sender);
  }
  lines.emplace_back("plan.multicast();");
  return lines;
}

Lines Statements::emit(const ir::Gather& gather) {
  Lines lines;
  const Sources senders = collect_sources(gather.senders, "senders", gather.group_key, true, lines);
  const std::string receivers = names_.temporary("receivers");
  lines.push_back("TaskSet " + receivers + ";");
  append(lines, tasks_.for_each_in(senders.set, senders.variable, [&](const std::string& sender) {
    const std::string some = names_.temporary("some");
    Lines body = collect_targets(gather.receivers, some, senders, sender);
    if (!are_all_others(gather.receivers) && !ir::Uses(gather.receivers).mentions(senders.variable)) {
      append(body, {receivers + " = " + some + ";", "break;"});
      return body;
    }
    append(body, {fmt::format("if ({} != {}.lowest() && {} != {}) {{", sender, senders.set, some, receivers),
                  fmt::format("refuse_different_receivers({}.lowest(), {});", senders.set, sender), "}",
                  receivers + " = " + some + ";"});
    return body;
  }));
  const bool sizes_vary = ir::Uses(gather.message.size).mentions(senders.variable);
  const std::string sizes = sizes_vary ? names_.temporary("sizes") : "{}";
  Lines call = sizes_vary ? collect_sizes(gather.message.size, sizes, senders.set, senders.variable) : Lines();
  call.push_back(
      fmt::format("plan.gather({}, {}, {}, {});", senders.set, receivers, sizes, message(gather.message, !sizes_vary)));
  append(lines, unless_empty(receivers, std::move(call)));
  return lines;
}

Lines Statements::emit(const ir::Scatter& scatter) {
  Lines lines;
  const Sources senders = collect_sources(scatter.senders, "senders", scatter.group_key, true, lines);
  std::optional<Names::Declared> variable;
  const std::string root =
      senders.variable ? variable.emplace(names_, *senders.variable).name() : names_.temporary("root");
  const std::string receivers = names_.temporary("receivers");
  Lines body{fmt::format("const Int {} = scatter_root({});", root, senders.set)};
  append(body, collect_targets(scatter.receivers, receivers, senders, root));
  const bool sizes_vary = ir::Uses(scatter.message.size).mentions(scatter.receivers.variable);
  const std::string sizes = sizes_vary ? names_.temporary("sizes") : "{}";
  Lines call = sizes_vary ? collect_sizes(scatter.message.size, sizes, receivers, scatter.receivers.variable) : Lines();
  call.push_back(
      fmt::format("plan.scatter({}, {}, {}, {});", root, receivers, sizes, message(scatter.message, !sizes_vary)));
  append(body, unless_empty(receivers, std::move(call)));
  append(lines, unless_empty(senders.set, std::move(body)));
  return lines;
}

Lines Statements::emit(const ir::Exchange& exchange) {
  Lines lines;
  const Sources members = collect_sources(exchange.tasks, "members", exchange.group_key, false, lines);
  append(lines,
         unless_empty(members.set, {fmt::format("plan.exchange({}, {});", members.set, message(exchange.message))}));
  return lines;
}

Lines Statements::emit(const ir::Reduce& reduce) {
  Lines lines;
  const Sources contributors =
      collect_sources(reduce.contributors, "contributors", reduce.group_key, reduce.receivers.has_value(), lines);
  const std::string receivers = reduce.receivers ? names_.temporary("receivers") : contributors.set;
  if (reduce.receivers) {
    lines.push_back("TaskSet " + receivers + ";");
    append(lines, tasks_.for_each_in(contributors.set, contributors.variable, [&](const std::string& task) {
      const std::string some = names_.temporary("some");
      Lines body = collect_targets(*reduce.receivers, some, contributors, task);
      body.push_back(receivers + ".unite(" + some + ");");
      if (!are_all_others(*reduce.receivers) && !ir::Uses(*reduce.receivers).mentions(contributors.variable)) {
        body.emplace_back("break;");
      }
      return body;
    }));
  }

  Lines fields{".element = " + spelling_of(reduce.element), ".input = " + operand(reduce.input),
               ".result = " + operand(reduce.result)};
  const auto add_field = [&](bool is_wanted, std::string field) {
    if (is_wanted) {
      fields.push_back(std::move(field));
    }
  };
  add_field(reduce.result_has_own_place, ".result_has_own_place = true");
  add_field(reduce.form != Reducing::kWhole, ".form = " + spelling_of(reduce.form));
  add_field(reduce.op != Operator::kDefault, ".op = " + spelling_of(reduce.op));
  add_field(reduce.asynchronous, ".asynchronous = true");
  add_field(reduce.name != kUnnamed, fmt::format(".name = {}", reduce.name));
  append(lines, unless_empty(receivers, {fmt::format("plan.reduce({}, {}, {{{}}});", contributors.set, receivers,
                                                     join(fields, ", "))}));
  return lines;
}

Lines Statements::emit(const ir::Synchronize& synchronize) {
  Lines lines;
  const Sources members = collect_sources(synchronize.tasks, "members", synchronize.group_key, false, lines);
  lines.push_back(fmt::format("plan.synchronize({}{});", members.set,
                              synchronize.asynchronous ? fmt::format(", true, {}", synchronize.name) : ""));
  return lines;
}

}  // namespace parlance::backends::cpp
