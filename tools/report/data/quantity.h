#pragma once

// The columns of all logs, sorted by what they measure.

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "tools/report/data/subject.h"

namespace parlance::report {

/// What a column says about its statistic.
enum class Role : std::uint8_t {
  kOwn,     ///< the values of the log's processor
  kCentre,  ///< a mean or median across tasks
  kLowest,
  kHighest,
};

/// One column of one log, with the columns that say what its rows are. It points into the subjects.
struct Slice {
  std::size_t subject = 0;
  std::size_t repeat = 0;
  const results::Log* log = nullptr;
  const results::Column* column = nullptr;
  const results::Column* tallies = nullptr;  ///< if it is a histogram's values
  std::vector<const results::Column*> keys;  ///< finite; each has a value for every row, or one for all
  std::size_t rows = 0;
  std::span<const std::size_t> lost_rows;  ///< of its table
  std::string statistic;
  Role role = Role::kOwn;

  /// Where a row stood in the log, from 1, damaged rows included.
  [[nodiscard]] double number(std::size_t row) const;

  [[nodiscard]] double value(std::size_t row) const { return column->values[row]; }
  [[nodiscard]] double key(std::size_t index, std::size_t row) const {
    return keys[index]->values[std::min(row, keys[index]->values.size() - 1)];
  }
};

/// The statistics of one heading that can share an axis, from every log that has them under the same keys.
struct Quantity {
  std::string heading;
  std::string family;  ///< `spread`, `variance`, `sum` or `histogram`; empty for values and their usual statistics
  std::vector<std::string> keys;
  std::size_t occurrence = 0;  ///< a log may have the same column in several tables
  std::vector<Slice> slices;
  std::vector<std::string> notes;

  [[nodiscard]] std::string title() const;

  /// In the order of the columns.
  [[nodiscard]] std::vector<std::string> statistics() const;

  /// In ascending order.
  [[nodiscard]] std::vector<double> distinct_values(std::size_t key) const;
};

/// In the order of the logs. Every column that has a cell is in one, as a slice or as a key.
[[nodiscard]] std::vector<Quantity> quantities_of(Subjects subjects);

/// Empty for `only value` and `all data`, which tell a reader nothing.
[[nodiscard]] std::string statistic_name(const std::string& statistic);

}  // namespace parlance::report
