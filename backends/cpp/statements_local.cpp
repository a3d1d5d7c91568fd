#include <fmt/core.h>

#include <array>

#include "backends/cpp/statements.h"
#include "runtime/values/overloaded.h"

namespace parlance::backends::cpp {
namespace {

std::string spelling_of(Aggregate aggregate) {
  constexpr std::array kNames{
      "AllData",  "OnlyValue",         "Mean", "HarmonicMean", "GeometricMean", "Median", "MedianAbsoluteDeviation",
      "Variance", "StandardDeviation", "Sum",  "Minimum",      "Maximum",       "Final",  "Percentile",
      "Histogram"};
  static_assert(kNames.size() == static_cast<std::size_t>(Aggregate::kHistogram) + 1);
  return fmt::format("Aggregate::k{}", kNames[static_cast<std::size_t>(aggregate)]);
}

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
  if (std::holds_alternative<std::string>(column.heading) &&
      (!column.percentile || std::holds_alternative<ir::Literal>(column.percentile->node))) {
    return {fmt::format("static constexpr Moment::FixedColumn kColumn{}{{{}, {}}};", column.id, head, percentile),
            fmt::format("now.log(kColumn{}, {});", column.id, value)};
  }
  return {"{", "const double percentile = " + percentile + ";",
          fmt::format("now.log({}, percentile, {});", head, value), "}"};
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
