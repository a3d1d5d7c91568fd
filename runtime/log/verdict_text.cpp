#include "runtime/log/verdict_text.h"

#include "runtime/log/layout.h"
#include "runtime/log/lines.h"
#include "runtime/values/text.h"

namespace parlance::log {
namespace {

using std::to_string;
using values::format_number;

std::string requirement_text(const Verdict& verdict, const Comparison& comparison) {
  return std::string(test_name(verdict.test)) + " " +
         (verdict.test == Test::kWithin ? format_number(comparison.tolerance) + " percent of " : "") +
         format_number(comparison.bound) + (verdict.reference.empty() ? "" : " (from the " + verdict.reference + ")");
}

/// The host comes last, since it alone could hold a semicolon.
std::string finding_fields(const Verdict& verdict, const Finding& finding) {
  const Comparison& comparison = finding.comparison;
  return std::string(finding.fails ? "failed" : "passed") + "; value " + format_number(comparison.value) + "; bound " +
         format_number(comparison.bound) +
         (verdict.test == Test::kWithin ? "; percent " + format_number(comparison.tolerance) : "") +
         (finding.worst_value ? "; worst value " + format_number(*finding.worst_value) : "") +
         (finding.variables.empty() ? "" : "; at " + finding.variables) + "; processor " +
         to_string(finding.processor) + "; host " + finding.host;
}

std::string key_of(const Verdict& verdict) { return std::string(kExpectationKey) + to_string(verdict.id + 1); }

void add_entries(const Verdict& verdict, Entries& entries) {
  const std::string key = key_of(verdict);
  const auto add = [&](std::string_view suffix, std::string value) {
    if (!value.empty()) {
      entries.push_back({key + std::string(suffix), std::move(value)});
    }
  };
  add("", std::string(result_name(verdict.result())) + ": " + verdict.text);
  add(kPositionSuffix, "line " + to_string(verdict.line) + ", column " + to_string(verdict.column));
  add(kStatisticSuffix, verdict.statistic);
  add(kTestSuffix, std::string(test_name(verdict.test)));
  add(kReferenceSuffix, verdict.reference);
  add(kFailuresSuffix, failures_text(verdict));
  for (std::size_t i = 0; i < verdict.findings.size(); ++i) {
    add(std::string(kWorstSuffix) + to_string(i + 1), finding_fields(verdict, verdict.findings[i]));
  }
}

}  // namespace

std::string_view test_name(Test test) {
  switch (test) {
    case Test::kBelow: return "below";
    case Test::kAbove: return "above";
    case Test::kAtMost: return "at most";
    case Test::kAtLeast: return "at least";
    case Test::kWithin: break;
  }
  return "within";
}

std::string_view result_name(Verdict::Result result) {
  return result == Verdict::Result::kPassed ? "passed" : result == Verdict::Result::kFailed ? "failed" : "not reached";
}

std::string finding_text(const Verdict& verdict, const Finding& finding) {
  std::string text = "processor " + to_string(finding.processor) + " on " + finding.host + ": the " +
                     (verdict.statistic.empty() ? "value" : verdict.statistic) + " is " +
                     format_number(finding.comparison.value) + (finding.fails ? ", not " : ", ") +
                     requirement_text(verdict, finding.comparison);
  if (finding.worst_value) {
    text += "; the worst value was " + format_number(*finding.worst_value);
  }
  return without_controls(finding.variables.empty() ? text : text + ", at " + finding.variables);
}

std::string failures_text(const Verdict& verdict) {
  return to_string(verdict.failures) + " of " + to_string(verdict.checks) +
         (verdict.checks == 1 ? " check, on " : " checks, on ") + to_string(verdict.failed_processors) + " of " +
         to_string(verdict.processors) + (verdict.processors == 1 ? " processor" : " processors");
}

std::string complaints(std::span<const Verdict> verdicts, std::string_view source_name) {
  std::string text;
  for (const Verdict& verdict : verdicts) {
    if (verdict.result() == Verdict::Result::kPassed) {
      continue;
    }
    text += std::string(source_name) + ":" + to_string(verdict.line) + ":" + to_string(verdict.column) +
            ": expectation " + in_quotes(verdict.text);
    if (verdict.result() == Verdict::Result::kUnreached) {
      text += " was not reached by any task\n";
      continue;
    }
    text += " failed" + (verdict.checks == 1 ? "" : " in " + failures_text(verdict)) + "\n";
    for (const Finding& finding : verdict.findings) {
      text += "  " + finding_text(verdict, finding) + "\n";
    }
    if (const Int rest = verdict.failed_processors - std::ssize(verdict.findings); rest > 0) {
      text += "  and on " + to_string(rest) + (rest == 1 ? " more processor\n" : " more processors\n");
    }
  }
  return text;
}

Entries verdict_entries(std::span<const Verdict> verdicts, std::span<const Verdict> own) {
  Entries entries;
  for (const Verdict& verdict : verdicts) {
    add_entries(verdict, entries);
    if (verdict.id < own.size() && !own[verdict.id].findings.empty()) {
      entries.push_back(
          {key_of(verdict) + std::string(kOwnSuffix), finding_fields(verdict, own[verdict.id].findings.front())});
    }
  }
  return entries;
}

}  // namespace parlance::log
