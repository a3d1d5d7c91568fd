#include "runtime/log/verdict.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "runtime/log/across.h"
#include "runtime/log/aggregates.h"

namespace parlance::log {
namespace {

using Limits = std::numeric_limits<double>;

double allowance(const Comparison& comparison) { return std::abs(comparison.bound) * comparison.tolerance / 100; }

bool is_within(const Comparison& comparison) {
  const auto [value, bound, tolerance] = comparison;
  if (!std::isfinite(value) || !std::isfinite(bound)) {
    return value == bound && tolerance >= 0;
  }
  // Without this, 1.1 would not be within 10 percent of 1.
  const double rounding = tolerance > 0 ? 2 * Limits::epsilon() * std::abs(value) : 0;
  return std::abs(value - bound) <= allowance(comparison) + rounding;
}

double excess(Test test, const Comparison& comparison) {
  const double over = comparison.value == comparison.bound ? 0 : comparison.value - comparison.bound;
  switch (test) {
    case Test::kBelow:
    case Test::kAtMost: return over;
    case Test::kAbove:
    case Test::kAtLeast: return -over;
    case Test::kWithin: break;
  }
  return std::abs(over) - allowance(comparison);
}

Badness badness_of(Test test, const Finding& finding) {
  return {finding.fails, badness(test, finding.comparison).excess};
}

}  // namespace

bool holds(Test test, const Comparison& comparison) {
  switch (test) {
    case Test::kBelow: return comparison.value < comparison.bound;
    case Test::kAbove: return comparison.value > comparison.bound;
    case Test::kAtMost: return comparison.value <= comparison.bound;
    case Test::kAtLeast: return comparison.value >= comparison.bound;
    case Test::kWithin: break;
  }
  return is_within(comparison);
}

Badness badness(Test test, const Comparison& comparison) {
  // One task's NaN spoils the bound of all, and it is that task which should be named.
  if (std::isnan(comparison.value)) {
    return {true, Limits::infinity()};
  }
  const double scale = std::isnormal(comparison.bound) ? std::abs(comparison.bound) : 1;
  const double proportion = excess(test, comparison) / scale;
  const bool fails = !holds(test, comparison);
  return {fails, std::isnan(proportion) ? (fails ? Limits::max() : 0) : proportion};
}

bool Verdict::has_room_for(Badness badness) const {
  return findings.empty() || (badness.fails && findings.size() < kMostFindings) ||
         badness > badness_of(test, findings.back());
}

void Verdict::merge(Verdict other) {
  checks += other.checks;
  failures += other.failures;
  processors += other.processors;
  failed_processors += other.failed_processors;
  for (Finding& finding : other.findings) {
    const Badness badness = badness_of(test, finding);
    const auto place =
        std::ranges::find_if(findings, [&](const Finding& known) { return badness > badness_of(test, known); });
    // A percentile's rank is known only where it was computed.
    if (place == findings.begin()) {
      statistic = other.statistic;
    }
    findings.insert(place, std::move(finding));
  }
  while (findings.size() > kMostFindings || (findings.size() > 1 && !findings.back().fails)) {
    findings.pop_back();
  }
}

std::vector<Verdict> blank_verdicts(std::span<const ExpectationSpec> specs) {
  std::vector<Verdict> verdicts;
  for (const ExpectationSpec& spec : specs) {
    verdicts.push_back({.id = static_cast<std::uint32_t>(verdicts.size()),
                        .text = std::string(spec.text),
                        .line = spec.position.line,
                        .column = spec.position.column,
                        .statistic = spec.aggregate == Aggregate::kAllData ? ""
                                     : spec.aggregate == Aggregate::kPercentile
                                         ? "percentile"
                                         : aggregate_labels(spec.aggregate, 0)[0],
                        .test = spec.test,
                        .reference = spec.looks_across ? across_label(spec.across) : ""});
  }
  return verdicts;
}

std::vector<Verdict> only_failed(std::vector<Verdict> verdicts) {
  std::erase_if(verdicts, [](const Verdict& verdict) { return verdict.failures == 0; });
  return verdicts;
}

bool all_passed(std::span<const Verdict> verdicts) {
  return std::ranges::all_of(verdicts,
                             [](const Verdict& verdict) { return verdict.result() == Verdict::Result::kPassed; });
}

}  // namespace parlance::log
