#include "tools/parlance/sim_sweep.h"

#include <fmt/format.h>

#include <algorithm>

#include "backends/check/task_counts.h"
#include "compiler/source/spelling.h"
#include "tools/parlance/platform_report.h"
#include "tools/parlance/sim_explain.h"
#include "tools/parlance/simulated_program.h"
#include "tools/parlance/simulated_results.h"
#include "tools/parlance/sweep_results.h"

namespace parlance::cli {
namespace {

void refuse_if(bool is_wrong, const std::string& message) {
  if (is_wrong) {
    throw UsageError(message);
  }
}

/// In the order given, and each once.
std::vector<Int> parse_values(std::string_view list, const std::string& option) {
  std::vector<Int> found;
  for (std::size_t start = 0, end = 0; start <= list.size(); start = end + 1) {
    end = std::min(list.find(',', start), list.size());
    const Int value = values::parse_integer(list.substr(start, end - start), "--sweep " + option);
    if (std::ranges::find(found, value) == found.end()) {
      found.push_back(value);
    }
  }
  return found;
}

void add_axis(SweepPlan& plan, const std::string& text) {
  const std::size_t equals = text.find('=');
  refuse_if(equals == std::string::npos || equals == 0,
            fmt::format("--sweep needs tasks=LIST or OPTION=LIST, such as tasks=2,4,8, but was given \"{}\"", text));
  const std::string name = text.substr(0, equals);
  const std::string list = text.substr(equals + 1);
  if (name == "tasks") {
    refuse_if(!plan.task_counts.empty(), "--sweep tasks is given twice; put all the counts in one list");
    try {
      plan.task_counts = check::parse_task_counts(list);
    } catch (const Error& error) {
      throw UsageError(fmt::format("in --sweep {}: {}", text, error.what()));
    }
  } else {
    refuse_if(!plan.option.empty(),
              fmt::format("--sweep takes one of the program's options, but was given {} and {}", plan.option, name));
    plan.option = name;
    plan.values = as_usage_error([&] { return parse_values(list, name); });
  }
}

SweepPlan plan_of(const SimOptions& options) {
  SweepPlan plan{.problem = options.scaling == "grown" ? explain::Problem::kGrown : explain::Problem::kFixed,
                 .efficiency = options.efficiency};
  for (const std::string& text : options.sweeps) {
    add_axis(plan, text);
  }
  for (const auto& [is_given, name] : {std::pair{options.explain, "--explain"},
                                       {options.heat_map.has_value(), "--heatmap"},
                                       {options.per_task, "--per-task"},
                                       {options.log_folder.has_value(), "--log-dir"}}) {
    refuse_if(is_given, fmt::format("{} is for a single run, and does not go with --sweep", name));
  }
  const bool sweeps_tasks = !plan.task_counts.empty();
  refuse_if(sweeps_tasks && options.platform.tasks, "--sweep tasks takes the place of -n; give one of them");
  refuse_if(options.scaling && !sweeps_tasks, "--scaling needs --sweep tasks=LIST");
  refuse_if(plan.efficiency && (!sweeps_tasks || plan.option.empty()),
            "--efficiency needs both --sweep tasks=LIST and --sweep OPTION=LIST");
  if (plan.efficiency && !(*plan.efficiency > 0 && *plan.efficiency <= 1)) {
    throw UsageError(
        fmt::format("--efficiency must be above 0 and at most 1, such as 0.8, but is {}", *plan.efficiency));
  }
  return plan;
}

/// Which of the program's parameters is swept.
std::size_t index_of(const std::string& option, const SimulatedProgram& program) {
  std::vector<std::string_view> names;
  for (const ir::Parameter& parameter : program.compilation.program->parameters) {
    names.emplace_back(parameter.long_name);
  }
  const auto index = static_cast<std::size_t>(std::ranges::find(names, option) - names.begin());
  if (index == names.size()) {
    names.insert(names.begin(), "tasks");
    const std::optional<std::string_view> near = source::closest(option, names);
    throw UsageError(fmt::format("--sweep cannot vary \"{}\", which is no option of {}; {}choose from {}", option,
                                 program.input.name, near ? fmt::format("did you mean {}? Otherwise ", *near) : "",
                                 fmt::join(names, ", ")));
  }
  refuse_if(program.given.given_parameters[index],
            fmt::format("--{} is both swept and given after --; leave one of them out", option));
  return index;
}

std::vector<explain::Sample> points_of(const SweepPlan& plan, Int unswept_tasks) {
  std::vector<std::optional<Int>> values(plan.values.begin(), plan.values.end());
  values.resize(std::max<std::size_t>(values.size(), 1));
  std::vector<explain::Sample> points;
  for (const std::optional<Int> value : values) {
    for (const Int tasks : plan.task_counts.empty() ? std::vector{unswept_tasks} : plan.task_counts) {
      points.push_back({tasks, value});
    }
  }
  return points;
}

PointFindings conclude(interpret::Logbook& logbook, const interpret::Outcome& outcome, const std::string& point_name) {
  logbook.finish(outcome);
  if (logbook.report_verdicts(kSuccess) != kSuccess) {
    fmt::print(stderr, "  at {}\n", point_name);
  }
  return {as_logs(logbook), assessment_of(logbook)};
}

/// Returns the status. Nobody takes the program's outputs and logs, so they are computed only for what it concludes.
int run_points(const SimulatedProgram& program, const Platform& platform, SweepResults& results, Json& document) {
  const SweepPlan& plan = results.plan;
  const std::size_t swept = plan.option.empty() ? 0 : index_of(plan.option, program);
  interpret::Options given = program.given;
  interpret::Setup& setup = given.setup;
  interpret::Session session(program.compilation, program.given.untrapped_signals);
  if (platform.is_timed() && runs_against_the_clock(*program.compilation.program, setup)) {
    session.warn(
        "a timed loop lasts about as long at every point, so these times do not show how the program scales; use "
        "repetitions, or -- --kill-reps=1");
  }
  int judged_status = kSuccess;
  for (explain::Sample point : points_of(plan, platform.tasks())) {
    setup.tasks = point.tasks;
    if (point.value) {
      setup.parameters[swept] = *point.value;
    }
    const std::string name = point_name(plan, point);
    std::optional<interpret::Logbook> logbook;
    if (interpret::needs_assessing(*program.compilation.program) || repeats_until_known(*program.compilation.program)) {
      interpret::Logbook::Wishes wishes{
          .tasks_per_node = platform.is_timed() ? platform.machine().figures.tasks_per_node : 1,
          .take_output = [](std::string_view) {}};
      setup.scribe = &logbook.emplace(program.compilation, given, std::move(wishes), session);
    }
    const interpret::Outcome outcome =
        platform.with_tasks(point.tasks).timing(program.given.hierarchy).run(session, setup, name);
    if (outcome.ending == interpret::Ending::kFinished) {
      point.time = std::ranges::max(outcome.finish_times);
      results.samples.push_back(point);
      results.findings.push_back(logbook ? conclude(*logbook, outcome, name) : PointFindings());
      judged_status = logbook && !log::all_passed(logbook->verdicts()) ? kBadVerdict : judged_status;
    } else if (outcome.ending == interpret::Ending::kAssertionFailed) {
      results.skipped.push_back({point, outcome.faults[0].message});
    } else {
      const int status = session.report(outcome);
      tools::print_error("parlance", "the sweep stopped at " + name);
      document["error"] = fmt::format("at {}: {}", name, *interpret::Session::abort_message(outcome));
      return status;
    }
  }
  if (results.samples.empty()) {
    throw Error("the program's assertions refuse every point of the sweep");
  }
  return judged_status;
}

}  // namespace

int sweep(const SimOptions& options, Json& document) {
  SweepResults results{.plan = plan_of(options)};
  // If the most tasks fit, all do.
  PlatformOptions largest = options.platform;
  if (!results.plan.task_counts.empty()) {
    largest.tasks = std::to_string(results.plan.task_counts.back());
  }
  const Platform platform(largest);
  describe(platform, document);
  if (!results.plan.task_counts.empty() && platform.fits_shape_to_tasks()) {
    document.erase("topology");
  }
  return with_program(options, platform, document, [&](const SimulatedProgram& program) {
    const int status = noting_errors(document, [&] { return run_points(program, platform, results, document); });
    if (options.json) {
      add_sweep(results, platform, document);
    } else {
      support::write_standard_output(sweep_text(results, platform));
    }
    return status;
  });
}

}  // namespace parlance::cli
