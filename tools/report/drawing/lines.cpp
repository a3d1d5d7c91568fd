#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tools/report/drawing/frame.h"

namespace parlance::report {
namespace {

constexpr std::size_t kMostMarkers = 64;

double middle_of(const Mark& mark) { return std::midpoint(mark.x.low, mark.x.high); }

/// A value that is not finite breaks the line.
std::vector<std::span<const Mark>> stretches_of(std::span<const Mark> marks) {
  std::vector<std::span<const Mark>> stretches;
  for (auto start = marks.begin(); start != marks.end();) {
    const auto end = std::find_if(start, marks.end(), [](const Mark& mark) { return !std::isfinite(mark.value); });
    if (end != start) {
      stretches.emplace_back(start, end);
    }
    start = end == marks.end() ? end : end + 1;
  }
  return stretches;
}

void draw_band(Canvas& canvas, const Frame& frame, std::span<const Mark> marks, const Style& style) {
  if (std::ranges::none_of(marks, [](const Mark& mark) { return mark.band.has_value(); })) {
    return;
  }
  std::vector<Point> outline(2 * marks.size());
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const Range band = marks[i].band.value_or(Range{marks[i].value, marks[i].value});
    outline[i] = frame.at(middle_of(marks[i]), band.high);
    outline[outline.size() - 1 - i] = frame.at(middle_of(marks[i]), band.low);
  }
  canvas.path(
      marks.size() > 1 ? through(outline) + "z" : box(outline[0] + Point{-4, 0}, {8, outline[1].y - outline[0].y}),
      fill_of(style, 0.18));
  // One outlier among many marks is too narrow to show as an area.
  if (marks.size() > kMostMarkers) {
    canvas.path(through(outline), stroke_of({.colour = style.colour}, 0.6) + " stroke-opacity='0.5'");
  }
}

void draw_line(Canvas& canvas, const Frame& frame, std::span<const Mark> marks, const Series& series) {
  const bool is_dense = series.marks.size() > kMostMarkers;
  std::vector<Point> points;
  std::string whiskers;
  for (const Mark& mark : marks) {
    points.push_back(frame.at(middle_of(mark), mark.value));
    if (mark.repeats) {
      whiskers += fmt::format("M{:.1f} {:.1f}{}V{:.1f}{}", points.back().x, frame.y(mark.repeats->high),
                              is_dense ? "" : "m-3 0h6m-3 0", frame.y(mark.repeats->low), is_dense ? "" : "m-3 0h6");
    }
  }
  canvas.path(whiskers, stroke_of({.colour = series.style.colour}, is_dense ? 0.5 : 1));
  canvas.path(through(points), stroke_of(series.style, is_dense ? 1.3 : 1.8));
  // A dense line keeps a few markers, so that it is told from the others by more than its colour.
  const std::size_t stride = is_dense ? series.marks.size() / 8 : 1;
  for (std::size_t i = std::min(stride, marks.size()) / 2; i < marks.size(); i += stride) {
    canvas.marker(points[i], series.style,
                  joined({series.label(), exact_text(middle_of(marks[i])) + ": " + exact_text(marks[i].value)}));
  }
}

/// Above the frame, each with a cross, and with its name where there is room.
void draw_not_finite(Canvas& canvas, const Frame& frame, const Plot& plot) {
  std::vector<double> named;
  for (const Series& series : plot.series) {
    for (const Mark& mark : series.marks) {
      if (mark.not_finite.total() == 0) {
        continue;
      }
      const Point at{frame.x(middle_of(mark)), frame.top() - 6};
      canvas.path(through({&at, 1}) + "m-3.5-3.5l7 7m0-7l-7 7", stroke_of({.colour = series.style.colour}, 1.8),
                  joined({series.label(), mark.not_finite.text()}, ": "));
      if (std::ranges::none_of(named, [&](double other) { return std::abs(other - at.x) < 24; })) {
        named.push_back(at.x);
        canvas.text(at + Point{0, -8}, exact_text(mark.not_finite.example()),
                    fmt::format("text-anchor='middle' font-size='11' {}", kAlarmStyle));
      }
    }
  }
}

}  // namespace

std::string draw_lines(const Plot& plot) {
  std::vector<double> across;
  std::vector<double> up;
  bool has_not_finite = false;
  for (const Series& series : plot.series) {
    for (const Mark& mark : series.marks) {
      across.insert(across.end(), {mark.x.low, mark.x.high});
      up.push_back(mark.value);
      for (const std::optional<Range>& range : {mark.band, mark.repeats}) {
        if (range) {
          up.insert(up.end(), {range->low, range->high});
        }
      }
      has_not_finite = has_not_finite || mark.not_finite.total() > 0;
    }
  }
  Canvas canvas(plot.caption);
  const Frame frame(canvas, plot, Axis::for_settings(across, counts_bytes(plot.x_title)), Axis::for_measurements(up),
                    has_not_finite ? 18 : 0);
  for (const Series& series : plot.series) {
    for (const std::span<const Mark> marks : stretches_of(series.marks)) {
      draw_band(canvas, frame, marks, series.style);
    }
  }
  for (const Series& series : plot.series) {
    for (const std::span<const Mark> marks : stretches_of(series.marks)) {
      draw_line(canvas, frame, marks, series);
    }
  }
  draw_not_finite(canvas, frame, plot);
  return canvas.finish(canvas.legend(plot, frame.bottom(), true));
}

}  // namespace parlance::report
