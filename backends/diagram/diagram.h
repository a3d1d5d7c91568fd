#pragma once

// From a run to a picture:
//
//   Recording recording(compilation, setup.tasks, options);
//   interpret::Timeline timeline(setup, recording);
//   const Outcome outcome = interpret(compilation, setup, model);
//   timeline.finish();
//   const Scene scene = lay_out(recording, outcome, compilation, options);

#include "backends/diagram/options.h"
#include "backends/diagram/recording.h"
#include "backends/diagram/scene.h"

namespace parlance::diagram {

/// For a run that finished or faulted. The options are those of the recording.
[[nodiscard]] Scene lay_out(const Recording& recording, const interpret::Outcome& outcome,
                            const ir::Compilation& compilation, const DiagramOptions& options);

}  // namespace parlance::diagram
