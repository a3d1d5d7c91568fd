#pragma once

#include "backends/diagram/recording.h"
#include "backends/diagram/sheet.h"

namespace parlance::diagram {

/// Shades each group of tasks by how many events it completes in each span of time. Returns how far down that reaches.
double draw_summary(Sheet& sheet, const Recording& recording);

}  // namespace parlance::diagram
