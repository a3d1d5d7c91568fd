#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "runtime/values/text.h"
#include "runtime/values/wording.h"
#include "tools/compare/compare.h"
#include "tools/results/table_text.h"

namespace parlance::compare {
namespace {

using results::printable;
using Cells = std::vector<std::string>;

constexpr std::size_t kMostProcessors = 2;
constexpr std::size_t kMostRegressedSeries = 20;
constexpr std::size_t kMostRows = 60;
constexpr std::size_t kMostUnmatchedListed = 8;

std::string name_of(const SeriesName& name) {
  return fmt::format("\"{}\" ({}){}", printable(name.heading), printable(name.aggregate),
                     name.occurrence > 0 ? fmt::format(" number {}", name.occurrence + 1) : "");
}

std::string figure(double value) {
  return std::abs(value) >= 1e5 && std::abs(value) < 1e12 ? fmt::format("{:.0f}", value) : fmt::format("{:.5g}", value);
}

/// "Within noise" would read as "no change", though the value may have doubled or halved.
bool is_very_wide(const Estimate& estimate) {
  return estimate.interval && (estimate.interval->low < 0.5 || estimate.interval->high > 2);
}

std::string verdict_of(const Row& row) {
  const std::string amount = row.worse_by_percent && std::isfinite(*row.worse_by_percent)
                                 ? fmt::format(" by {:.1f}%", std::abs(*row.worse_by_percent))
                                 : "";
  switch (row.change) {
    case Change::kSame: return "same";
    case Change::kWithinNoise:
      return row.is_inconclusive          ? "INCONCLUSIVE: worse" + amount + ", but within noise"
             : is_very_wide(row.estimate) ? "too noisy to tell"
                                          : "within noise";
    case Change::kBetter: return "better" + amount;
    case Change::kWorse: return (row.is_regression ? "REGRESSION: worse" : "worse") + amount;
    case Change::kDifferent: break;
  }
  return "differs";
}

/// All but the last column stand to the right.
std::string aligned(const std::vector<Cells>& lines) {
  std::vector<std::size_t> widths(lines.front().size());
  for (const Cells& cells : lines) {
    std::ranges::transform(cells, widths, widths.begin(),
                           [](const std::string& cell, std::size_t width) { return std::max(width, cell.size()); });
  }
  std::string text;
  for (const Cells& cells : lines) {
    for (std::size_t i = 0; i + 1 < cells.size(); ++i) {
      text += fmt::format("  {:>{}}", cells[i], widths[i]);
    }
    text += cells.back().empty() ? "\n" : "  " + cells.back() + "\n";
  }
  return text;
}

std::string series_text(const Series& series, bool names_processor, bool shows_all) {
  const bool has_intervals =
      std::ranges::any_of(series.rows, [](const Row& row) { return row.estimate.interval.has_value(); });
  const bool has_occurrences = std::ranges::any_of(series.rows, [](const Row& row) { return row.name.occurrence > 0; });
  std::vector<Cells> lines(1);
  std::ranges::transform(series.name.key_headings, std::back_inserter(lines[0]), printable);
  const auto add = [](Cells& cells, bool wanted, std::string cell) {
    wanted ? cells.push_back(std::move(cell)) : void();
  };
  add(lines[0], has_occurrences, "Row");
  lines[0].insert(lines[0].end(), {"Before", "After", "Ratio"});
  add(lines[0], has_intervals, "95% interval");
  lines[0].emplace_back();
  for (const Row& row : series.rows) {
    if (!shows_all && lines.size() > (row.is_regression ? 2 : 1) * kMostRows) {
      continue;
    }
    const Estimate& found = row.estimate;
    Cells& cells = lines.emplace_back();
    std::ranges::transform(row.name.keys, std::back_inserter(cells), values::format_number);
    add(cells, has_occurrences, std::to_string(row.name.occurrence + 1));
    cells.insert(cells.end(), {figure(found.before), figure(found.after), fmt::format("{:.3f}", found.ratio)});
    add(cells, has_intervals,
        found.interval ? fmt::format("{:.3f} to {:.3f}", found.interval->low, found.interval->high) : "none");
    cells.push_back(verdict_of(row));
  }
  const std::size_t hidden = series.rows.size() + 1 - lines.size();
  return fmt::format(
      "{}{}; {}{}\n{}{}\n", name_of(series.name),
      names_processor ? fmt::format(" on processor {}", series.name.processor) : "",
      series.better == results::Better::kLower    ? "lower is better"
      : series.better == results::Better::kHigher ? "higher is better"
                                                  : "it is not known which way is better",
      series.is_judged ? "" : "; a spread, which the gate leaves out", aligned(lines),
      hidden > 0 ? fmt::format("  ... and {}; --all shows them\n", values::counted(hidden, "more row")) : "");
}

std::string tables_text(const Comparison& comparison, bool shows_all) {
  const bool names_processors =
      std::ranges::any_of(comparison.series, [](const Series& each) { return each.name.processor != 0; });
  std::set<Int> processors;
  std::size_t regressed = 0;
  std::size_t hidden = 0;
  std::string text;
  for (const Series& series : comparison.series) {
    if (series.rows.empty()) {
      continue;
    }
    if (processors.size() < kMostProcessors) {
      processors.insert(series.name.processor);
    }
    if (shows_all || processors.contains(series.name.processor) ||
        (std::ranges::any_of(series.rows, &Row::is_regression) && ++regressed <= kMostRegressedSeries)) {
      text += series_text(series, names_processors, shows_all);
    } else {
      ++hidden;
    }
  }
  return hidden == 0 ? text
                     : text + fmt::format("... and {} of other processors; --all shows them\n\n",
                                          values::counted(hidden, "column"));
}

std::string unmatched_text(const Comparison& comparison) {
  std::string text;
  for (const std::size_t side : {0, 1}) {
    std::map<std::string, std::size_t> rows;
    for (const Series& series : comparison.series) {
      if (series.unmatched[side] > 0) {
        rows[name_of(series.name)] += series.unmatched[side];
      }
    }
    std::size_t listed = 0;
    for (const auto& [name, count] : rows) {
      if (++listed <= kMostUnmatchedListed) {
        text += fmt::format("Only {}, so not compared: {} of {}.\n", side == 0 ? "before" : "after",
                            values::counted(count, "row"), name);
      }
    }
    text += listed > kMostUnmatchedListed
                ? fmt::format("The same holds for {}.\n", values::counted(listed - kMostUnmatchedListed, "more column"))
                : "";
  }
  return text;
}

std::string uncertainty_text(const Comparison& comparison) {
  std::map<Basis, std::size_t> rows;
  for (const Series& series : comparison.series) {
    std::ranges::for_each(series.rows, [&](const Row& row) { ++rows[row.estimate.basis]; });
  }
  std::string text;
  if (rows.contains(Basis::kRepeats)) {
    text += "Intervals come from the repeated runs of both sides.\n";
  }
  if (rows.contains(Basis::kRepeatsOfOneSide)) {
    text += "Intervals come from the repeated runs of one side, and assume that the other varies as much.\n";
  }
  if (rows.contains(Basis::kSamples)) {
    text += "Intervals come from the samples within one run on each side, so they leave out how runs differ.\n";
  }
  if (rows.contains(Basis::kNone)) {
    text += fmt::format(
        "{}, so a difference there may be noise. An interval needs values above 0, and\n"
        "either repeated runs (parlance run --repeat 5) or six samples for the row.\n",
        rows.size() == 1 ? "There are no confidence intervals"
                         : "There is no confidence interval for " + values::counted(rows[Basis::kNone], "row"));
  }
  return text;
}

std::string gate_text(const Comparison& comparison) {
  const std::size_t regressions = comparison.count_rows(&Row::is_regression);
  const std::size_t inconclusive = comparison.count_rows(&Row::is_inconclusive);
  const std::string limit = values::format_number(*comparison.fail_above);
  std::string text =
      regressions > 0 ? fmt::format("FAILED: {} worse by more than {}%.\n", values::counted(regressions, "row"), limit)
      : comparison.fails()
          ? "FAILED: the run after did not finish.\n"
          : fmt::format("Passed: no row is {}worse by more than {}%.\n", inconclusive > 0 ? "clearly " : "", limit);
  return inconclusive == 0 ? text
                           : text + fmt::format("{} past the limit but within noise; more repeats would tell.\n",
                                                values::counted(inconclusive, "row"));
}

}  // namespace

std::string comparison_text(const Comparison& comparison, bool shows_all) {
  std::string text;
  for (const auto& [title, side] :
       {std::pair("Before: ", &comparison.before), std::pair("After:  ", &comparison.after)}) {
    text += fmt::format("{}{} ({}{})\n", title, printable(side->name), values::counted(side->runs, "run"),
                        side->is_complete ? "" : ", UNFINISHED");
  }
  text += "\n";
  if (comparison.tables_are_identical && !shows_all) {
    text += comparison.series.empty() ? "Neither has a table.\n" : "The tables are identical.\n";
  } else {
    text += tables_text(comparison, shows_all) + unmatched_text(comparison);
    std::ranges::for_each(comparison.notes, [&](const std::string& note) { text += printable(note) + "\n"; });
    text += comparison.count_rows() == 0 ? "The two have no row in common.\n" : uncertainty_text(comparison);
  }
  text += comparison.differences.empty()
              ? "\nThe logs show no difference between the two systems.\n"
              : "\nWhat differs between the two:\n" + results::differences_text(comparison.differences);
  return comparison.fail_above ? text + "\n" + gate_text(comparison) : text;
}

}  // namespace parlance::compare
