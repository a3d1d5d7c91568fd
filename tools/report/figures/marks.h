#pragma once

#include <cstdint>
#include <vector>

#include "tools/report/data/quantity.h"
#include "tools/report/drawing/plot.h"

namespace parlance::report {

struct Observation {
  double x = 0;
  double value = 0;
  const Slice* slice = nullptr;
};

/// What the marks of a plot stand for, beyond one cell each.
struct Pooling {
  std::size_t places = 1;  ///< the most neighbouring values of x in one mark
  std::size_t logs = 1;    ///< the most processors of one run in one mark
  bool has_samples = false;
  bool has_repeats = false;
  bool has_logged_extremes = false;
  const Slice* logged_centre = nullptr;
};

inline constexpr std::size_t kMostMarks = 256;

/// A mark for each x, or for each stretch of them if there are too many. Its value is the median of the repeats'; a
/// repeat's is the centre across tasks that it logged, or else the median of its finite values.
[[nodiscard]] std::vector<Mark> marks_of(std::vector<Observation> observations, Pooling& pooling);

/// Says so in the notes and the legend.
void explain_pooling(const Pooling& pooling, Plot& plot);

}  // namespace parlance::report
