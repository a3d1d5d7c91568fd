#pragma once

// Lines up what the runs of two sides logged, by processor, column and the values of the key columns.

#include <array>
#include <set>
#include <string>
#include <vector>

#include "tools/compare/estimate.h"
#include "tools/results/runs.h"

namespace parlance::compare {

/// One measured column of one processor.
struct SeriesName {
  Int processor = 0;
  std::string heading;
  std::string aggregate;
  std::vector<std::string> key_headings;
  int occurrence = 0;  ///< among those of its log that are otherwise named alike

  auto operator<=>(const SeriesName&) const = default;
};

struct RowName {
  std::vector<double> keys;
  int occurrence = 0;  ///< among those with the same keys
};

struct LinedUpRow {
  RowName name;
  std::array<std::vector<Samples>, 2> sides;  ///< before and after: an element for each run that has the row
};

struct LinedUpSeries {
  SeriesName name;
  std::vector<LinedUpRow> rows;
};

struct LinedUp {
  std::vector<LinedUpSeries> series;  ///< in the order of the logs
  std::set<std::string> notes;        ///< on columns that do not follow their keys
};

/// What the user says of headings, against `key_columns`.
struct Roles {
  std::set<std::string> keys;
  std::set<std::string> measures;
};

/// A column that has statistics across tasks on both sides is represented by those alone, on every processor.
[[nodiscard]] LinedUp line_up(std::span<const results::Run> before, std::span<const results::Run> after,
                              const Roles& roles);

}  // namespace parlance::compare
