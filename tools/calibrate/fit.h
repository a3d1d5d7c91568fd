#pragma once

#include "backends/network/machine/machine.h"
#include "tools/calibrate/measurements.h"

namespace parlance::calibrate {

/// The figures that give the times of the sizes that are not held out. They depend on the size only if constant ones
/// do not fit.
[[nodiscard]] network::Figures fit(const Measurements& measurements);

}  // namespace parlance::calibrate
