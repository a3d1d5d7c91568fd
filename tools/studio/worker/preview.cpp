#include <fmt/core.h>

#include "runtime/values/wording.h"
#include "tools/studio/worker/data_access.h"
#include "tools/studio/worker/handlers.h"
#include "tools/studio/worker/program.h"
#include "tools/studio/worker/simulation.h"
#include "tools/studio/worker/warnings.h"

namespace parlance::studio {
namespace {

/// About a megabyte of SVG. The page does nothing else while the browser lays that out.
constexpr Int kMostEvents = 4000;

struct Preview {
  const char* verdict = "error";
  std::string summary;
  std::vector<source::Diagnostic> diagnostics;
  std::optional<std::string> svg;
};

Preview judge(const check::Report& report, Int tasks) {
  if (report.interruption) {
    return {.summary = "Not checked: " + *interpret::Session::abort_message(*report.interruption)};
  }
  const std::string count = values::counted(tasks, "task");
  if (!report.skips.empty()) {
    return {"refused", fmt::format("The program refuses {}: {}", count, report.skips.front().assertion)};
  }
  Preview preview = !report.faulty.empty() ? Preview{"fault", fmt::format("Faults with {}.", count)}
                    : !report.needs_buffering.empty()
                        ? Preview{"buffering", fmt::format("Relies on buffered sends with {}.", count)}
                        : Preview{"ok", fmt::format("No faults with {}.", count)};
  for (const check::Finding& finding : report.findings) {
    preview.diagnostics.push_back(finding.diagnostic);
  }
  return preview;
}

Preview preview_of(const ir::Compilation& compilation, const Scenario& scenario) {
  Simulation simulation(compilation, scenario);
  const check::Report report = simulation.check();
  Preview preview = judge(report, scenario.tasks);
  if (report.checked.empty()) {
    return preview;
  }
  try {
    preview.svg = diagram::to_svg(simulation.draw(kMostEvents));
  } catch (const Error& error) {
    // A fault that leaves nothing to draw is among the diagnostics already.
    if (report.faulty.empty()) {
      preview.summary += fmt::format(" There is no diagram: {}", error.what());
    }
  }
  return preview;
}

}  // namespace

Json answer_preview(const Fields& fields, const Places& places) {
  const Scenario scenario = scenario_of(fields);
  confine_data_files(fields, places.folder);
  const Program program(fields);
  const Warnings warnings;
  Preview preview{.summary = "The program has errors.", .diagnostics = program.compilation().diagnostics};
  if (program.compilation().program) {
    try {
      preview = preview_of(program.compilation(), scenario);
    } catch (const Error& error) {
      preview = {.summary = fmt::format("Not checked: {}", error.what())};
    }
  }
  for (std::string& text : warnings.texts()) {
    preview.diagnostics.push_back(
        {.severity = source::Severity::kWarning, .kind = "interpreter-warning", .message = std::move(text)});
  }
  Json answer{{"verdict", preview.verdict},
              {"summary", preview.summary},
              {"diagnostics", program.diagnostics_json(preview.diagnostics)}};
  if (preview.svg) {
    answer["svg"] = std::move(*preview.svg);
  }
  return answer;
}

}  // namespace parlance::studio
