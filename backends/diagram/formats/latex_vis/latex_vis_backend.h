#pragma once

#include <memory>

#include "backends/api/backend.h"

namespace parlance::diagram {

/// `ncptl --backend=latex_vis`
[[nodiscard]] std::unique_ptr<backends::Backend> make_latex_vis_backend();

}  // namespace parlance::diagram
