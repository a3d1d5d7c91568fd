#pragma once

#include <optional>

#include "backends/diagram/formats/latex_vis/settings.h"
#include "backends/diagram/scene.h"

namespace parlance::diagram {

struct Sketch {
  interpret::Outcome outcome;
  std::optional<Scene> scene;  ///< if the run finished or faulted
};

/// The fullest picture that TeX can hold: every iteration, or else folded loops, or else a summary. It warns of the
/// last two.
[[nodiscard]] Sketch sketch_for_tex(const ir::Compilation& compilation, const interpret::Options& options,
                                    const LatexVisSettings& settings, interpret::Session& session);

}  // namespace parlance::diagram
