#pragma once

// The kinds of figure, and what they share.

#include <string>
#include <utility>
#include <vector>

#include "tools/report/figures/figure.h"

namespace parlance::report {

/// A quantity, and which of its keys vary.
struct Topic {
  const Quantity& quantity;
  Subjects subjects;
  std::vector<std::size_t> varying_keys;
  std::vector<std::size_t> key_sizes;  ///< the number of distinct values of every key
  std::string constants;               ///< `Pairs = 2`
};

/// Lines or bars against a key, against the row's number, or against nothing.
void add_curves(const Topic& topic, Figures& figures);

/// For single cells of many processors.
void add_by_processor(const Topic& topic, Figures& figures);

/// Of a logged histogram, or of the samples of `all data` if there are enough.
void add_distribution(const Topic& topic, Figures& figures);

/// False, and adds nothing, unless the rows are of pairs of tasks.
bool add_heat_maps(const Topic& topic, Figures& figures);

/// Labels the series by what sets them apart, gives them styles, and names a lone subject in the subtitle.
void name_series(Plot& plot, Subjects subjects);

/// The median of |predicted - measured| / |measured| over pairs of those two, in words. Empty if no pair has one.
[[nodiscard]] std::string median_error_text(const std::vector<std::pair<double, double>>& pairs);

/// A sentence with the prediction's label, the measurement's, and such words.
[[nodiscard]] std::string error_note(const Subject& prediction, const Subject& measurement, const std::string& error);

}  // namespace parlance::report
