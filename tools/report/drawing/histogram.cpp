#include <fmt/core.h>

#include "tools/report/drawing/frame.h"

namespace parlance::report {

std::string draw_histogram(const Plot& plot, bool is_logarithmic, bool are_whole) {
  // A logarithmic count spoils the shape, so it is kept for tails that would be under a pixel high.
  constexpr double kHiddenTailRatio = 250;
  std::vector<double> edges;
  std::vector<double> heights;
  for (const Series& series : plot.series) {
    for (const Mark& bin : series.marks) {
      edges.insert(edges.end(), {bin.x.low, bin.x.high});
      heights.push_back(bin.value);
    }
  }
  Canvas canvas(plot.caption);
  const Frame frame(canvas, plot, Axis::tight(edges, is_logarithmic, are_whole),
                    Axis::for_measurements(heights, kHiddenTailRatio));
  const bool is_alone = plot.series.size() == 1;
  for (const Series& series : plot.series) {
    std::string outline;
    for (std::size_t i = 0; i < series.marks.size(); ++i) {
      const Mark& bin = series.marks[i];
      const double widening = bin.x.low == bin.x.high ? 5 : 0;
      const double left = frame.x(bin.x.low) - widening;
      const double right = frame.x(bin.x.high) + widening;
      const double top = frame.y(bin.value);
      canvas.path(
          box({left, top}, {right - left, frame.floor() - top}), fill_of(series.style, is_alone ? 0.55 : 0.15),
          fmt::format("{} to {}: {}", short_text(bin.x.low), short_text(bin.x.high), counted(bin.count, "value")));
      const bool joins_last = !is_alone && i > 0 && series.marks[i - 1].x.high == bin.x.low;
      const bool joins_next = !is_alone && i + 1 < series.marks.size() && series.marks[i + 1].x.low == bin.x.high;
      outline += joins_last ? "" : fmt::format("M{:.1f} {:.1f}", left, frame.floor());
      outline += fmt::format("V{:.1f}H{:.1f}", top, right) + (joins_next ? "" : fmt::format("V{:.1f}", frame.floor()));
    }
    canvas.path(outline, stroke_of(series.style, is_alone ? 0.8 : 1.5));
  }
  return canvas.finish(canvas.legend(plot, frame.bottom(), false));
}

}  // namespace parlance::report
