#pragma once

// What the options of `draw` ask for. Each function throws UsageError.

#include "backends/diagram/options.h"
#include "tools/parlance/platform.h"

namespace parlance::cli {

[[nodiscard]] diagram::DiagramOptions diagram_options(const DrawOptions& options, const Platform& platform);

/// As `Setup::fold_loops_after`.
[[nodiscard]] Int iterations_drawn(const DrawOptions& options);

}  // namespace parlance::cli
