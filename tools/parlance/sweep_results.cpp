#include "tools/parlance/sweep_results.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "backends/explain/text_layout.h"
#include "backends/explain/units.h"
#include "runtime/values/wording.h"
#include "tools/parlance/platform_report.h"
#include "tools/results/results_json.h"
#include "tools/results/table_text.h"

namespace parlance::cli {
namespace {

using explain::Problem;
using explain::Row;
using explain::Sample;

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

std::string or_dash(const std::optional<double>& value, int decimals) {
  return value ? fmt::format("{:.{}f}", *value, decimals) : "-";
}

std::optional<double> ratio_to_first(const Sample& sample, const SweepResults& results) {
  const auto first = static_cast<double>(results.samples.front().time);
  return first > 0 ? std::optional(static_cast<double>(sample.time) / first) : std::nullopt;
}

/// Microseconds, or ticks.
double in_shown_unit(double time, const Platform& platform) {
  return platform.is_timed() ? time / interpret::kPicosecondsInMicrosecond : time;
}

Json place_json(const Sample& point) {
  Json place{{"tasks", point.tasks}};
  if (point.value) {
    place["value"] = *point.value;
  }
  return place;
}

Json point_json(const SweepResults& results, const Sample& sample, const Sample& base, const Platform& platform) {
  Json point = place_json(sample);
  if (platform.is_timed()) {
    point["topology"] = platform.with_tasks(sample.tasks).machine().topology->shape();
  }
  point["time_us"] = platform.is_timed() ? Json(explain::microseconds(sample.time)) : Json(sample.time);
  const bool sweeps_tasks = !results.plan.task_counts.empty();
  const explain::Scaling scaling = sweeps_tasks ? scaling_of(sample, base, results.plan.problem) : explain::Scaling();
  point["speedup"] = or_null(scaling.speedup);
  point["efficiency"] = or_null(scaling.efficiency);
  point["overhead_us"] = sweeps_tasks ? Json(in_shown_unit(scaling.overhead, platform)) : Json();
  point["serial_fraction"] = or_null(scaling.serial_fraction);
  if (sweeps_tasks) {
    point["base_tasks"] = base.tasks;
  } else {
    point["ratio"] = or_null(ratio_to_first(sample, results));
  }
  return point;
}

std::string time_text(interpret::Time time, const Platform& platform) {
  return platform.is_timed() ? explain::microseconds_text(time) : std::to_string(time);
}

std::string with_unit(const char* heading, const Platform& platform) {
  return fmt::format("{} ({})", heading, platform.is_timed() ? "us" : "ticks");
}

std::string ratios_text(const SweepResults& results, const Platform& platform) {
  std::vector<Row> rows{{results.plan.option, with_unit("Time", platform), "Ratio to the first"}};
  for (const Sample& sample : results.samples) {
    rows.push_back(
        {std::to_string(*sample.value), time_text(sample.time, platform), or_dash(ratio_to_first(sample, results), 3)});
  }
  return explain::in_columns(rows, ">.>");
}

std::string assumptions_text(Problem problem, const std::vector<Sample>& bases) {
  std::string text = problem == Problem::kFixed
                         ? "The problem is taken as fixed. The serial fraction is Karp and Flatt's."
                         : "The work is taken to grow in proportion to the tasks. The serial fraction is Gustafson's.";
  const auto [fewest, most] = std::ranges::minmax(bases, {}, &Sample::tasks);
  if (fewest.tasks != most.tasks) {
    text += " The base for each value is its smallest task count, which is assumed to be fully efficient.";
  } else if (most.tasks > 1) {
    text += fmt::format(" The base is {0} tasks, which are assumed to be fully efficient, with a speed-up of {0}.",
                        most.tasks);
  }
  return explain::paragraph(text);
}

std::string scaling_text(const SweepResults& results, const Platform& platform) {
  const SweepPlan& plan = results.plan;
  const bool shows_shapes = platform.is_timed() && platform.fits_shape_to_tasks();
  const std::vector<Sample> bases = explain::bases_of(results.samples);
  std::vector<Row> rows{{plan.option, "Tasks", with_unit("Time", platform),
                         plan.problem == Problem::kFixed ? "Speed-up" : "Scaled speed-up", "Efficiency",
                         with_unit("Overhead", platform), "Serial fraction", shows_shapes ? "Topology" : ""}};
  for (std::size_t i = 0; i < bases.size(); ++i) {
    const Sample& sample = results.samples[i];
    const explain::Scaling scaling = scaling_of(sample, bases[i], plan.problem);
    rows.push_back({sample.value ? std::to_string(*sample.value) : "", std::to_string(sample.tasks),
                    time_text(sample.time, platform), or_dash(scaling.speedup, 3), or_dash(scaling.efficiency, 3),
                    or_dash(in_shown_unit(scaling.overhead, platform), platform.is_timed() ? 3 : 0),
                    or_dash(scaling.serial_fraction, 5),
                    shows_shapes ? platform.with_tasks(sample.tasks).machine().topology->shape() : ""});
  }
  return explain::in_columns(rows, ">>.>>>><") + "\n" + assumptions_text(plan.problem, bases);
}

std::string isoefficiency_text(const SweepResults& results) {
  const SweepPlan& plan = results.plan;
  std::vector<Row> rows{{"Tasks", "Least swept", "Interpolated"}};
  for (const auto& [tasks, value, interpolated] : isoefficiency_of(results.samples, plan.problem, *plan.efficiency)) {
    rows.push_back({std::to_string(tasks), value ? std::to_string(*value) : "none", or_dash(interpolated, 1)});
  }
  return fmt::format("\nThe --{} that keeps an efficiency of {}:\n{}", plan.option, *plan.efficiency,
                     explain::in_columns(rows, ">>>"));
}

std::string findings_text(const SweepResults& results) {
  std::string text;
  for (std::size_t i = 0; i < results.samples.size(); ++i) {
    const auto& [logs, assessment] = results.findings[i];
    if (const std::string found = results::format_tables(logs) + results::assessment_text(assessment); !found.empty()) {
      text += fmt::format("\nAt {}:\n{}", point_name(results.plan, results.samples[i]), found);
    }
  }
  return text;
}

std::string skipped_text(const SweepResults& results) {
  std::map<std::string, std::vector<std::string>> by_assertion;
  for (const auto& [point, assertion] : results.skipped) {
    by_assertion[assertion].push_back(point_name(results.plan, point));
  }
  std::string text;
  for (const auto& [assertion, points] : by_assertion) {
    text += explain::paragraph(fmt::format("Skipped {}: {}", fmt::join(points, "; "), assertion));
  }
  return text;
}

}  // namespace

std::string point_name(const SweepPlan& plan, const Sample& point) {
  return values::counted(point.tasks, "task") +
         (point.value ? fmt::format(", --{}={}", plan.option, *point.value) : "");
}

void add_sweep(const SweepResults& results, const Platform& platform, Json& document) {
  const SweepPlan& plan = results.plan;
  if (!plan.option.empty()) {
    document["option"] = plan.option;
  }
  if (!plan.task_counts.empty()) {
    document["scaling"] = plan.problem == Problem::kFixed ? "fixed" : "grown";
  }
  const std::vector<Sample> bases = explain::bases_of(results.samples);
  document["points"] = Json::array();
  for (std::size_t i = 0; i < bases.size(); ++i) {
    Json& point = document["points"].emplace_back(point_json(results, results.samples[i], bases[i], platform));
    if (!results.findings[i].logs.empty()) {
      point["tables"] = results::tables_json(results.findings[i].logs);
    }
    results::add_assessment(results.findings[i].assessment, point);
  }
  document["skipped"] = Json::array();
  for (const auto& [point, assertion] : results.skipped) {
    document["skipped"].emplace_back(place_json(point))["assertion"] = assertion;
  }
  if (plan.efficiency) {
    Json sizes = Json::array();
    for (const auto& [tasks, value, interpolated] : isoefficiency_of(results.samples, plan.problem, *plan.efficiency)) {
      sizes.push_back({{"tasks", tasks}, {"value", or_null(value)}, {"interpolated_value", or_null(interpolated)}});
    }
    document["isoefficiency"] = {{"efficiency", *plan.efficiency}, {"sizes", sizes}};
  }
}

std::string sweep_text(const SweepResults& results, const Platform& platform) {
  if (results.samples.empty()) {
    return skipped_text(results);
  }
  const bool sweeps_tasks = !results.plan.task_counts.empty();
  std::string text = "Simulated in logical time, whose ticks take no account of sizes or delays:\n";
  if (platform.is_timed()) {
    const bool has_one_shape = !sweeps_tasks || !platform.fits_shape_to_tasks();
    text = "Predicted:\n" + platform_text(platform, has_one_shape ? platform.machine().topology->shape()
                                                                  : "a torus for each task count");
  }
  text += sweeps_tasks ? "\n" + scaling_text(results, platform)
                       : fmt::format("  Tasks:       {}\n\n{}", platform.tasks(), ratios_text(results, platform));
  if (results.plan.efficiency) {
    text += isoefficiency_text(results);
  }
  text += findings_text(results);
  const std::string notes = skipped_text(results) + (platform.is_timed() ? caveats_text(platform) : "");
  return notes.empty() ? text : text + "\n" + notes;
}

}  // namespace parlance::cli
