#pragma once

// A diagram as a file, in the format that the file's extension names: svg, html, png, pdf or tex.

#include <filesystem>

#include "backends/diagram/scene.h"
#include "compiler/source/source_file.h"

namespace parlance::diagram {

/// Throws Error for an unknown extension, or for a converter that is not installed.
void check_format(const std::filesystem::path& path);

/// Throws Error. A failure leaves any earlier file whole.
void write_diagram(const Scene& scene, const source::SourceFile& source, const std::filesystem::path& path);

}  // namespace parlance::diagram
