#pragma once

#include <string>

#include "backends/diagram/scene.h"

namespace parlance::diagram {

/// TeX holds a whole page in a memory of fixed size.
[[nodiscard]] bool fits_in_tex(const Scene& scene);

/// A LaTeX document of one page, the size of the picture. Throws Error unless the scene fits.
[[nodiscard]] std::string to_tikz(const Scene& scene);

}  // namespace parlance::diagram
