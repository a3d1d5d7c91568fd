#include "backends/diagram/formats/rendering.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "backends/diagram/formats/converter.h"
#include "backends/diagram/formats/paper.h"
#include "runtime/values/error.h"
#include "runtime/values/text.h"
#include "support/files.h"

namespace parlance::diagram {
namespace {

Converter renderer() { return {"rsvg-convert", "librsvg2-bin"}; }

std::string render(const Scene& scene, const std::string& format, const std::string& width, const std::string& height) {
  const support::TemporaryFolder folder;
  const std::filesystem::path drawing = folder.path() / "diagram.svg";
  const std::filesystem::path product = folder.path() / ("diagram." + format);
  support::write_file(drawing, to_svg(scene));
  renderer().run(
      {"--unlimited", "--format", format, "--width", width, "--height", height, "--output", product, drawing}, product);
  return values::read_file(product, SIZE_MAX);
}

}  // namespace

void check_renderer() { renderer(); }

std::string to_png(const Scene& scene) {
  constexpr double kSharp = 3;
  constexpr double kLongestSide = 32'767;  // Cairo's limit
  constexpr double kMostPixels = 64e6;     // of 4 bytes each, here and in every viewer
  const auto [width, height] = scene.size;
  const double scale =
      std::min({kSharp, kLongestSide / std::max(width, height), std::sqrt(kMostPixels / (width * height))});
  if (scale < 1) {
    throw Error(
        fmt::format("a picture of {:.0f} by {:.0f} points is too large for a legible PNG, which has at most {:.0f} "
                    "pixels a side and {:.0f} in all; draw fewer tasks, lines or times, or write a .svg, .html or .pdf",
                    width, height, kLongestSide, kMostPixels));
  }
  return render(scene, "png", fmt::format("{:.0f}", width * scale), fmt::format("{:.0f}", height * scale));
}

std::string to_pdf(const Scene& scene) {
  const Point size = scene.size * scale_for_paper(scene);
  return render(scene, "pdf", fmt::format("{:.3f}pt", size.x), fmt::format("{:.3f}pt", size.y));
}

}  // namespace parlance::diagram
