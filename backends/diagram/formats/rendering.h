#pragma once

// The formats that rsvg-convert makes from the SVG. Each function throws Error.

#include <string>

#include "backends/diagram/scene.h"

namespace parlance::diagram {

void check_renderer();

/// Three pixels to a point, or down to one if the picture is large.
[[nodiscard]] std::string to_png(const Scene& scene);
[[nodiscard]] std::string to_pdf(const Scene& scene);

}  // namespace parlance::diagram
