#pragma once

#include <string>

#include "backends/stats/matrix.h"

namespace parlance::stats {

/// The totals and the matrix, in a page or two however many processors there are.
[[nodiscard]] std::string matrix_text(const TrafficMatrix& matrix);

}  // namespace parlance::stats
