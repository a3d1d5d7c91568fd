#pragma once

#include "backends/diagram/grid.h"

namespace parlance::diagram {

void demand_for_brackets(Demands& demands, const Recording& recording, const DiagramOptions& options);

/// To the right of all that the sheet has, with inner loops innermost.
void draw_brackets(Sheet& sheet, const Grid& grid, const Recording& recording);

}  // namespace parlance::diagram
