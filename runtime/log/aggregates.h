#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "runtime/log/kept_values.h"
#include "runtime/values/kinds.h"

namespace parlance::log {

/// The labels under a column's heading, without their parentheses: two for a histogram, otherwise one.
/// Language 1.5 rounds a percentile's rank there, so only one that was written with decimals keeps them.
[[nodiscard]] std::vector<std::string> aggregate_labels(Aggregate aggregate, double percentile_rank,
                                                        bool rank_is_decimal = false);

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
  /// Apart, so that the aggregates which need none of it stay small.
  struct Kept {
    KeptValues values;
    std::map<double, std::uint64_t> tallies;
    std::uint64_t nan_tally = 0;
  };

  Kept& kept() { return *(kept_ ? kept_ : kept_ = std::make_unique<Kept>()); }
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
  double offender_ = 0;  ///< the value that made it undefined
  std::unique_ptr<Kept> kept_;
};

}  // namespace parlance::log
