#pragma once

// Asynchronous collectives: a dashed line beside each member's lifeline, from its posting until its part is done.

#include "backends/diagram/grid.h"
#include "backends/diagram/size_labels.h"

namespace parlance::diagram {

void demand_for_pending(Demands& demands, const Recording& recording, const DiagramOptions& options);

/// One that is never awaited reaches down to `end`.
void draw_pending(Sheet& sheet, const Grid& grid, const Recording& recording, double end, SizeLabels& labels);

}  // namespace parlance::diagram
