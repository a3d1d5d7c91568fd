#include "tools/compare/compare.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "runtime/values/error.h"
#include "tools/results/table_text.h"

namespace parlance::compare {
namespace {

using results::Better;
using results::Run;

std::string labelled(const std::string& heading, const std::string& aggregate) {
  return heading + " (" + aggregate + ")";
}

void require_known(std::span<const Run> before, std::span<const Run> after, const Settings& settings) {
  std::set<std::string> headings;
  std::set<std::string> columns;
  for (const std::span<const Run> side : {before, after}) {
    for (const Run& run : side) {
      for (const results::Log& log : run.logs) {
        for (const results::Table& table : log.tables) {
          for (const results::Column& column : table.columns) {
            headings.insert(column.heading);
            columns.insert(labelled(column.heading, column.aggregate));
          }
        }
      }
    }
  }
  for (const auto* named : {&settings.lower_is_better, &settings.higher_is_better, &settings.keys, &settings.only}) {
    for (const std::string& heading : *named) {
      if (!headings.contains(heading) && !(named == &settings.only && columns.contains(heading))) {
        throw Error(results::printable(
            fmt::format("no column is headed \"{}\"; the logs have \"{}\"", heading, fmt::join(headings, "\", \""))));
      }
    }
  }
}

bool is_same(double one, double other) { return one == other || (std::isnan(one) && std::isnan(other)); }

bool have_equal_tables(const Run& one, const Run& other) {
  const auto same_column = [](const results::Column& a, const results::Column& b) {
    return a.heading == b.heading && a.aggregate == b.aggregate && std::ranges::equal(a.values, b.values, is_same);
  };
  const auto with_tables = [](const Run& run) {
    std::vector<const results::Log*> logs;
    std::ranges::for_each(run.logs,
                          [&](const results::Log& log) { log.tables.empty() ? void() : logs.push_back(&log); });
    return logs;
  };
  return std::ranges::equal(with_tables(one), with_tables(other), [&](const results::Log* a, const results::Log* b) {
    return a->processor == b->processor &&
           std::ranges::equal(a->tables, b->tables, [&](const results::Table& x, const results::Table& y) {
             return std::ranges::equal(x.columns, y.columns, same_column);
           });
  });
}

Side side_of(std::span<const Run> runs) {
  Side side{.name = runs.front().name, .runs = runs.size()};
  if (const std::filesystem::path path(side.name); path.filename() == "repeat-1" && runs.size() > 1) {
    side.name = path.parent_path();
  }
  side.is_complete = std::ranges::all_of(runs, [](const Run& run) {
    return std::ranges::count(run.logs, results::Ending::kNormal, &results::Log::ending) == std::ssize(run.logs);
  });
  return side;
}

/// In percent of the value before.
double growth_of(const Estimate& estimate) {
  if (is_same(estimate.before, estimate.after)) {
    return 0;
  }
  return std::isinf(estimate.before) && !std::isnan(estimate.after)
             ? std::copysign(100, -estimate.before)
             : 100 * (estimate.after - estimate.before) / std::abs(estimate.before);
}

Row judge(LinedUpRow lined_up, const Series& series, std::optional<double> fail_above) {
  Row row{.name = std::move(lined_up.name), .estimate = estimate(lined_up.sides[0], lined_up.sides[1])};
  const Estimate& found = row.estimate;
  const double growth = growth_of(found);
  const bool is_noise = found.interval && found.interval->low <= 1 && found.interval->high >= 1;
  if (series.better != Better::kUnknown && !std::isnan(growth)) {
    row.worse_by_percent = series.better == Better::kLower ? growth : 0 - growth;
  }
  row.change = growth == 0                 ? Change::kSame
               : is_noise                  ? Change::kWithinNoise
               : !row.worse_by_percent     ? Change::kDifferent
               : *row.worse_by_percent > 0 ? Change::kWorse
                                           : Change::kBetter;
  if (fail_above && series.is_judged) {
    // Ten digits are logged, so exactly the limit must not pass for more by rounding.
    const bool is_past = row.worse_by_percent.value_or(0) > *fail_above * (1 + 1e-9);
    // With two or three repeats an interval is wide, and more data must not make the gate blinder.
    row.is_inconclusive = is_past && is_noise && !found.runs_are_apart;
    row.is_regression = (is_past && !row.is_inconclusive) || (std::isnan(found.after) && !std::isnan(found.before));
    row.change = row.is_regression ? Change::kWorse : row.change;
  }
  return row;
}

Better better_for(const std::string& heading, const Settings& settings) {
  return settings.lower_is_better.contains(heading)    ? Better::kLower
         : settings.higher_is_better.contains(heading) ? Better::kHigher
                                                       : results::better_for(heading);
}

}  // namespace

std::size_t Comparison::count_rows(bool Row::* with) const {
  std::size_t count = 0;
  for (const Series& each : series) {
    count += with == nullptr ? each.rows.size() : static_cast<std::size_t>(std::ranges::count(each.rows, true, with));
  }
  return count;
}

std::set<std::string> Comparison::undirected_headings() const {
  std::set<std::string> headings;
  for (const Series& each : series) {
    if (each.is_judged && each.better == Better::kUnknown &&
        std::ranges::count(each.rows, Change::kSame, &Row::change) < std::ssize(each.rows)) {
      headings.insert(each.name.heading);
    }
  }
  return headings;
}

bool Comparison::fails() const { return fail_above && (!after.is_complete || count_rows(&Row::is_regression) > 0); }

Comparison compare(std::span<const Run> before, std::span<const Run> after, const Settings& settings) {
  require_known(before, after, settings);
  Roles roles{.keys = settings.keys, .measures = settings.lower_is_better};
  roles.measures.insert(settings.higher_is_better.begin(), settings.higher_is_better.end());
  roles.measures.insert(settings.only.begin(), settings.only.end());
  LinedUp lined_up = line_up(before, after, roles);

  const auto is_like_first = [&](const Run& run) { return have_equal_tables(before.front(), run); };
  Comparison comparison{
      .before = side_of(before),
      .after = side_of(after),
      .fail_above = settings.fail_above,
      .tables_are_identical = std::ranges::all_of(before, is_like_first) && std::ranges::all_of(after, is_like_first),
      .notes = std::move(lined_up.notes),
      .differences = results::system_differences(before.front(), after.front())};
  for (LinedUpSeries& each : lined_up.series) {
    const bool is_named = settings.only.contains(labelled(each.name.heading, each.name.aggregate));
    if (!settings.only.empty() && !is_named && !settings.only.contains(each.name.heading)) {
      continue;
    }
    const bool is_spread = results::is_spread({.aggregate = each.name.aggregate});
    Series& series = comparison.series.emplace_back(
        Series{.name = each.name,
               .better = is_spread ? Better::kLower : better_for(each.name.heading, settings),
               .is_judged = is_named || !is_spread});
    for (LinedUpRow& row : each.rows) {
      if (row.sides[0].empty() || row.sides[1].empty()) {
        ++series.unmatched[row.sides[0].empty() ? 1 : 0];
      } else {
        series.rows.push_back(judge(std::move(row), series, settings.fail_above));
      }
    }
  }
  return comparison;
}

}  // namespace parlance::compare
