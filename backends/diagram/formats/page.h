#pragma once

#include <string>

#include "backends/diagram/scene.h"
#include "compiler/source/source_file.h"

namespace parlance::diagram {

/// An HTML page that needs no other file: the picture, to pan and zoom, beside the program.
[[nodiscard]] std::string to_html(const Scene& scene, const source::SourceFile& source);

}  // namespace parlance::diagram
