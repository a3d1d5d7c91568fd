#pragma once

#include <string>

#include "backends/stats/matrix.h"

namespace parlance::stats {

/// Who sends how much to whom, as a picture. `is_whole` is false after a fault.
[[nodiscard]] std::string matrix_svg(const TrafficMatrix& matrix, std::string_view program, bool is_whole);

}  // namespace parlance::stats
