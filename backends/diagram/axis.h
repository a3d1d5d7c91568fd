#pragma once

#include "backends/diagram/sheet.h"
#include "backends/diagram/time_scale.h"

namespace parlance::diagram {

/// Draws the time axis at the sheet's left, with a note if it is not what a reader would assume. Returns its x.
double draw_axis(Sheet& sheet, const TimeScale& scale, double bottom);

}  // namespace parlance::diagram
