#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "runtime/values/kinds.h"

namespace parlance::log {

/// The labels under a column's heading, without their parentheses: two for a histogram, otherwise one.
[[nodiscard]] std::vector<std::string> aggregate_labels(Aggregate aggregate, double percentile_rank);

/// Reduces one round of a column's values. It keeps them only if its aggregate needs them all.
/// A NaN among the values makes every order statistic NaN, and has the last row of a histogram to itself.
class Accumulator {
 public:
  Accumulator(Aggregate aggregate, double percentile_rank) : aggregate_(aggregate), rank_(percentile_rank) {}

  void add(std::span<const double> values);
  [[nodiscard]] bool empty() const { return count_ == 0; }

  /// The cells for the values so far, of which there must be some; a histogram's alternate between value and tally.
  /// Throws Error, naming no column, if the aggregate is not defined for these values.
  [[nodiscard]] std::vector<double> cells() const;

 private:
  void multiply(double value);
  [[nodiscard]] double geometric_mean() const;
  [[nodiscard]] double variance() const;
  [[nodiscard]] double single_cell() const;

  Aggregate aggregate_;
  double rank_;
  std::uint64_t count_ = 0;
  double running_ = 0;  ///< the sum, the extreme, the one value kept, or the product's mantissa
  Int exponent_ = 0;    ///< of the product
  bool undefined_ = false;
  double offender_ = 0;        ///< the value that made it undefined
  std::deque<double> values_;  ///< not a vector, whose growth would stall a benchmark while it copies
  std::map<double, std::uint64_t> tallies_;
  std::uint64_t nan_tally_ = 0;
};

}  // namespace parlance::log
