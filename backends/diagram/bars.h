#pragma once

// What lies along the lifelines: computing, sleeping, waiting, local events, and a standstill.

#include "backends/diagram/grid.h"
#include "backends/diagram/size_labels.h"

namespace parlance::diagram {

void demand_for_bars(Demands& demands, const Recording& recording, const DiagramOptions& options);

/// A task that is stuck waits down to `standstill`.
void draw_bars(Sheet& sheet, const Grid& grid, const Recording& recording, double standstill, SizeLabels& labels);

/// The crosses of those tasks, and who waits for whom in each cycle. Returns how far down they reach.
double draw_standstill(Sheet& sheet, const Grid& grid, const Recording& recording, const interpret::Outcome& outcome,
                       double standstill);

}  // namespace parlance::diagram
