#include "tools/results/assessment.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "runtime/log/verdict_text.h"
#include "tools/results/epilogue_reader.h"
#include "tools/results/results_json.h"
#include "tools/results/table_text.h"

namespace parlance::results {
namespace {

using Json = nlohmann::ordered_json;
using Result = log::Verdict::Result;

/// Each log of a run that did not end has only its own processor's.
std::vector<log::Verdict> merged_failures(std::span<const Log> logs) {
  std::map<std::uint32_t, log::Verdict> by_id;
  for (const Log& log : logs) {
    for (const log::Verdict& verdict : log.verdicts) {
      if (const auto [place, is_first] = by_id.try_emplace(verdict.id, verdict); !is_first) {
        place->second.merge(verdict);
      }
    }
  }
  std::vector<log::Verdict> verdicts;
  verdicts.reserve(by_id.size());
  for (auto& [id, verdict] : by_id) {
    verdicts.push_back(std::move(verdict));
  }
  return verdicts;
}

std::string verdict_lines(const log::Verdict& verdict) {
  const Result result = verdict.result();
  std::string text = fmt::format("{}: \"{}\" (line {})",
                                 result == Result::kPassed   ? "Passed"
                                 : result == Result::kFailed ? "FAILED"
                                                             : "NOT REACHED",
                                 printable(verdict.text), verdict.line);
  if (verdict.checks > 1) {
    text += result == Result::kFailed ? " in " + log::failures_text(verdict)
                                      : fmt::format(" in all {} checks", verdict.checks);
  }
  if (!verdict.findings.empty()) {
    text += fmt::format("\n  {}{}",
                        verdict.checks == 1         ? ""
                        : result == Result::kFailed ? "worst on "
                                                    : "closest on ",
                        printable(log::finding_text(verdict, verdict.findings.front())));
  }
  return text + "\n";
}

std::string loop_lines(const log::UntilLoop& loop) {
  constexpr Int kMostMisses = 8;
  std::string text = fmt::format("Until \"{}\" is known (line {}): ", printable(loop.heading), loop.line);
  if (loop.runs == 1 && !loop.listed.empty()) {
    return text + log::run_text(loop.listed.front()) + "\n";
  }
  text +=
      fmt::format("{} iterations in {} runs, of which {} met the bound\n", loop.iterations, loop.runs, loop.runs_met);
  Int shown = 0;
  for (const log::UntilRun& run : loop.listed) {
    if (!run.met && shown < kMostMisses) {
      ++shown;
      text += fmt::format("  run {}: {}\n", run.number, log::run_text(run));
    }
  }
  const Int rest = loop.runs - loop.runs_met - shown;
  return rest > 0 ? text + fmt::format("  and {} more that did not\n", rest) : text;
}

/// Of two variables with one name, the inner is the one that the expectation could see.
Json variables_json(std::string_view text) {
  Json variables = Json::object();
  for (const auto& [name, value] : read_variables(text)) {
    variables[valid_utf8(name)] = value;
  }
  return variables;
}

Json finding_json(const log::Finding& finding, Test test) {
  Json object = {{"failed", finding.fails},
                 {"value", number_json(finding.comparison.value)},
                 {"bound", number_json(finding.comparison.bound)},
                 {"processor", finding.processor},
                 {"host", valid_utf8(finding.host)}};
  object["variables"] = variables_json(finding.variables);
  if (test == Test::kWithin) {
    object["percent"] = number_json(finding.comparison.tolerance);
  }
  if (finding.worst_value) {
    object["worst_value"] = number_json(*finding.worst_value);
  }
  return object;
}

Json verdict_json(const log::Verdict& verdict) {
  Json object = {{"text", valid_utf8(verdict.text)},
                 {"result", log::result_name(verdict.result())},
                 {"line", verdict.line},
                 {"column", verdict.column},
                 {"test", log::test_name(verdict.test)},
                 {"checks", verdict.checks},
                 {"failures", verdict.failures},
                 {"processors", verdict.processors},
                 {"failed_processors", verdict.failed_processors}};
  if (!verdict.statistic.empty()) {
    object["statistic"] = valid_utf8(verdict.statistic);
  }
  if (!verdict.reference.empty()) {
    object["reference"] = valid_utf8(verdict.reference);
  }
  Json& worst = object["worst"] = Json::array();
  for (const log::Finding& finding : verdict.findings) {
    worst.push_back(finding_json(finding, verdict.test));
  }
  return object;
}

Json loop_json(const log::UntilLoop& loop) {
  Json object = {{"heading", valid_utf8(loop.heading)},
                 {"line", loop.line},
                 {"column", loop.column},
                 {"runs", loop.runs},
                 {"runs_met", loop.runs_met},
                 {"iterations", loop.iterations}};
  Json& listed = object["listed"] = Json::array();
  for (const log::UntilRun& run : loop.listed) {
    listed.push_back({{"run", run.number},
                      {"iterations", run.iterations},
                      {"met", run.met},
                      {"wanted_percent", number_json(run.percent)},
                      {"known_percent", run.uncertainty ? number_json(*run.uncertainty) : Json()}});
  }
  return object;
}

}  // namespace

Assessment assessment_of(std::span<const Log> logs) {
  if (logs.empty()) {
    return {};
  }
  const auto ended = std::ranges::find(logs, Ending::kNormal, &Log::ending);
  if (ended != logs.end()) {
    return {ended->verdicts, ended->until_loops};
  }
  const auto with_loops = std::ranges::find_if(logs, [](const Log& log) { return !log.until_loops.empty(); });
  return {merged_failures(logs), (with_loops != logs.end() ? *with_loops : logs.front()).until_loops};
}

std::string assessment_text(const Assessment& assessment) {
  std::string text;
  for (const log::UntilLoop& loop : assessment.until_loops) {
    text += loop_lines(loop);
  }
  for (const log::Verdict& verdict : assessment.verdicts) {
    text += verdict_lines(verdict);
  }
  return text;
}

void add_assessment(const Assessment& assessment, Json& document) {
  for (const log::Verdict& verdict : assessment.verdicts) {
    document["expectations"].push_back(verdict_json(verdict));
  }
  for (const log::UntilLoop& loop : assessment.until_loops) {
    document["until_loops"].push_back(loop_json(loop));
  }
}

}  // namespace parlance::results
