#pragma once

// The options that `latex_vis` adds to the interpreter's.

#include <vector>

#include "backends/diagram/formats/latex_vis/row_ticks.h"
#include "backends/diagram/options.h"
#include "backends/interpret/command/options.h"
#include "backends/interpret/command/session.h"

namespace parlance::diagram {

[[nodiscard]] std::vector<values::Option> latex_vis_options();

struct LatexVisSettings {
  DiagramOptions diagram;
  RowTicks::Choices rows;
  log::Entries entries;  ///< for the prologue
};

/// `options` were read with those above as the extra ones. The session must outlive the layout. Throws Error.
[[nodiscard]] LatexVisSettings read_latex_vis_settings(const interpret::Options& options, interpret::Session& session);

}  // namespace parlance::diagram
