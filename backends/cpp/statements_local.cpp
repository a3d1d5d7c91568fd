#include <fmt/core.h>

#include <array>

#include "backends/api/decimal_rank.h"
#include "backends/cpp/spellings.h"
#include "backends/cpp/statements.h"
#include "runtime/values/overloaded.h"

namespace parlance::backends::cpp {
namespace {

/// An item or a heading.
template <typename Text>
std::string run_time_value(const Text& text, Expressions& running) {
  return std::visit(Overloaded{
                        [](const std::string& words) { return view_literal(words); },
                        [](const ir::LogValue& value) { return "now.value_of(" + view_literal(value.key) + ")"; },
                        [&](const ir::Expression& value) { return running.real(value); },
                    },
                    text);
}

Lines log_column(const ir::Column& column, Expressions& running) {
  const std::string head =
      fmt::format("{}, {}, {}", column.id, spelling_of(column.aggregate), run_time_value(column.heading, running));
  const std::string percentile = column.percentile ? running.real(*column.percentile) : "0.0";
  const std::string value = running.real(column.value);
  Lines lines;
  std::string fields = head + ", " + percentile;
  if (const bool is_decimal = has_decimal_rank(column); !column.across.empty() || column.is_watched || is_decimal) {
    Lines statistics;
    for (const Across across : column.across) {
      statistics.push_back(spelling_of(across));
    }
    const std::string name = statistics.empty() ? "{}" : fmt::format("kAcross{}", column.id);
    if (!statistics.empty()) {
      lines.push_back(fmt::format("static constexpr Across {}[] = {{{}}};", name, join(statistics, ", ")));
    }
    fields += fmt::format(", {}, {}, {}", name, column.is_watched, is_decimal);
  }
  const bool is_fixed = std::holds_alternative<std::string>(column.heading) &&
                        (!column.percentile || std::holds_alternative<ir::Literal>(column.percentile->node));
  const std::string name = fmt::format("{}{}", is_fixed ? "kColumn" : "column", column.id);
  append(lines, {fmt::format("{} Moment::Column {}{{{}}};", is_fixed ? "static constexpr" : "const", name, fields),
                 fmt::format("now.{}({}, {});", is_fixed ? "log" : "log_any", name, value)});
  return lines;
}

}  // namespace

Lines Statements::on_named_tasks(const ir::Tasks& tasks, const std::function<std::string()>& call) {
  return tasks_.if_this_task_is_in(tasks, [&](const std::string&) { return Lines{"plan." + call() + ";"}; });
}

// The planning values that the run-time expressions use are stored in the plan, and get their names back in the action.
Lines Statements::action(const ir::Tasks& tasks, const char* verb, const std::function<Lines(Expressions&)>& body) {
  return tasks_.if_this_task_is_in(tasks, [&](const std::string&) {
    Expressions running(names_, {.surroundings = "now", .random = "now.random()", .files = "now.files()"});
    const std::size_t mark = names_.mark();
    Lines statements = body(running);
    const Lines captured = names_.locals_since(mark);
    Lines lines{fmt::format("plan.{}({{{}}}, [](Moment& now) {{", verb, join(captured, ", "))};
    for (std::size_t i = 0; i < captured.size(); ++i) {
      lines.push_back(fmt::format("const Int {} = now.captured({});", captured[i], i));
    }
    append(lines, std::move(statements));
    lines.emplace_back("});");
    return lines;
  });
}

Lines Statements::emit(const ir::Output& output) {
  return action(output.tasks, "output", [&](Expressions& running) {
    Lines lines;
    for (const ir::Item& item : output.items) {
      lines.push_back("now.print(" + run_time_value(item, running) + ");");
    }
    return lines;
  });
}

Lines Statements::emit(const ir::Log& log) {
  return action(log.tasks, "log", [&](Expressions& running) {
    Lines lines;
    for (const ir::Column& column : log.columns) {
      column_sites_.push_back(fmt::format("{{{}, {}, {}}},", tables_, column.id, site_));
      append(lines, log_column(column, running));
    }
    return lines;
  });
}

Lines Statements::emit(const ir::Expect& expect) {
  return action(expect.tasks, "expect", [&](Expressions& running) {
    Lines fields;
    if (expect.percentile) {
      fields.push_back(".percentile = " + running.real(*expect.percentile));
    }
    fields.push_back(".value = " + running.real(expect.value));
    fields.push_back(".bound = " + running.real(expect.bound));
    if (expect.tolerance) {
      fields.push_back(".tolerance = " + running.real(*expect.tolerance));
    }
    Lines variables;
    for (const ir::VariableId id : expect.variables) {
      variables.push_back(names_.use(id));
    }
    return Lines{fmt::format("now.expect({}, {{{}}}, {{{}}});", expect.id, join(fields, ", "), join(variables, ", "))};
  });
}

Lines Statements::emit(const ir::Execute& execute) {
  return action(execute.tasks, "execute", [&](Expressions& running) {
    Lines values;
    for (const ir::Item& item : execute.items) {
      if (const auto* value = std::get_if<ir::Expression>(&item)) {
        values.push_back(running.real(*value));
      }
    }
    Lines lines;
    if (running.clock_readings() > 0) {
      lines.emplace_back("now.read_clock();");
    }
    if (!values.empty()) {
      lines.push_back("const double items[] = {" + join(values, ", ") + "};");
    }
    lines.push_back(embedded_.add_block(execute, site_) + (values.empty() ? "(nullptr);" : "(items);"));
    return lines;
  });
}

Lines Statements::emit(const ir::ComputeAggregates& compute) {
  return on_named_tasks(compute.tasks, [] { return "compute_aggregates()"; });
}

Lines Statements::emit(const ir::ChangeCounters& change) {
  constexpr std::array kCalls{"reset_counters()", "store_counters()", "restore_counters()"};
  return on_named_tasks(change.tasks, [&] { return kCalls[static_cast<std::size_t>(change.change)]; });
}

std::string Statements::duration(const ir::Duration& duration) {
  return fmt::format("{{{}, {}}}", planning_.integer(duration.amount), duration.unit_nanoseconds);
}

Lines Statements::emit(const ir::Delay& delay) {
  return on_named_tasks(delay.tasks,
                        [&] { return (delay.sleeps ? "sleep(" : "compute(") + duration(delay.duration) + ")"; });
}

Lines Statements::emit(const ir::TouchRegion& touch) {
  return on_named_tasks(touch.tasks, [&] {
    Lines fields{".region_bytes = " + planning_.integer(touch.region_bytes),
                 ".item_bytes = " + planning_.integer(touch.item_bytes)};
    if (touch.items) {
      fields.push_back(".has_items = true, .items = " + planning_.integer(*touch.items));
    }
    fields.push_back(".times = " + planning_.integer(touch.times));
    fields.push_back(touch.stride_bytes ? ".stride_bytes = " + planning_.integer(*touch.stride_bytes)
                                        : ".random = true");
    return "touch({" + join(fields, ", ") + "})";
  });
}

Lines Statements::emit(const ir::TouchBuffers& touch) {
  return on_named_tasks(touch.tasks, [&]() -> std::string {
    switch (touch.choice) {
      case ir::BufferChoice::kAll: return "touch_all_buffers()";
      case ir::BufferChoice::kCurrent: return "touch_current_buffer()";
      default: return "touch_buffer(" + planning_.integer(*touch.number) + ")";
    }
  });
}

}  // namespace parlance::backends::cpp
