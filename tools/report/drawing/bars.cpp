#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tools/report/drawing/frame.h"

namespace parlance::report {
namespace {

constexpr double kRowHeight = 28;
constexpr double kWidestLabel = 260;

struct Bar {
  std::vector<std::string> label;  ///< one line or two
  const Mark* mark;
  Style style;
};

std::vector<Bar> bars_of(const Plot& plot) {
  std::vector<Bar> bars;
  for (const Series& series : plot.series) {
    for (const Mark& mark : series.marks) {
      const std::string setting = plot.x_title.empty() ? "" : setting_text(plot.x_title, mark.x.low);
      const std::string rest = joined({series.variant, setting});
      const std::string whole = joined({series.run, rest});
      const bool is_split = width_of(whole) > kWidestLabel && !series.run.empty() && !rest.empty();
      bars.push_back({is_split ? std::vector{rest, series.run} : std::vector{whole}, &mark, series.style});
    }
  }
  return bars;
}

std::string value_text(const Mark& mark) {
  const bool hides_some = std::isfinite(mark.value) && mark.not_finite.total() > 0;
  return short_text(mark.value) + (hides_some ? " and " + exact_text(mark.not_finite.example()) : "");
}

Axis axis_for(const std::vector<Bar>& bars) {
  std::vector<double> values;
  for (const Bar& bar : bars) {
    values.push_back(bar.mark->value);
    for (const std::optional<Range>& range : {bar.mark->band, bar.mark->repeats}) {
      if (range) {
        values.insert(values.end(), {range->low, range->high});
      }
    }
  }
  return Axis::for_measurements(values);
}

}  // namespace

std::string draw_bars(const Plot& plot) {
  const std::vector<Bar> bars = bars_of(plot);
  const Axis axis = axis_for(bars);
  double left = 0;
  double right = 0;
  for (const Bar& bar : bars) {
    for (const std::string& line : bar.label) {
      left = std::max(left, width_of(fitted(line, kWidestLabel)));
    }
    right = std::max(right, width_of(value_text(*bar.mark)));
  }
  left += kMargin + 10;
  right = kWidth - kMargin - 18 - right;
  const auto x = [&](double value) { return std::lerp(left, right, axis.place(value)); };

  Canvas canvas(plot.caption);
  const double floor = canvas.top() + kRowHeight * static_cast<double>(bars.size()) + 4;
  for (const Tick& tick : ticks_across(axis, 0.7 * (right - left))) {
    if (!tick.label.empty()) {
      canvas.line({x(tick.value), canvas.top()}, {x(tick.value), floor + 4}, kGridStyle);
      canvas.text({x(tick.value), floor + 18}, tick.label, "text-anchor='middle'");
    }
  }
  canvas.line({left, floor}, {right, floor}, kFrameStyle);
  if (axis.has_break()) {
    draw_break(canvas, {std::lerp(left, right, Axis::kBreak), floor});
  }
  canvas.text({(left + right) / 2, floor + 37}, fitted(plot.y_title, right - left + 60), "text-anchor='middle'");

  double y = canvas.top() + 2 - kRowHeight / 2;
  for (const auto& [label, mark, style] : bars) {
    y += kRowHeight;
    canvas.text({left - 10, label.size() == 1 ? y + 4 : y - 2}, fitted(label.front(), kWidestLabel),
                "text-anchor='end'");
    if (label.size() > 1) {
      canvas.text({left - 10, y + 10}, fitted(label.back(), kWidestLabel),
                  fmt::format("text-anchor='end' font-size='11' {}", kMutedStyle));
    }
    canvas.text({kWidth - kMargin, y + 4}, value_text(*mark),
                fmt::format("text-anchor='end' {}", mark->not_finite.total() > 0 ? kAlarmStyle : "font-weight='bold'"));
    if (!std::isfinite(mark->value)) {
      continue;
    }
    if (mark->band) {
      canvas.path(box({x(mark->band->low), y - 10}, {x(mark->band->high) - x(mark->band->low), 20}),
                  fill_of(style, 0.22));
    }
    // On a logarithmic axis a bar has no place to start from.
    if (axis.is_logarithmic()) {
      canvas.line({left, y}, {right, y}, kGridStyle);
      canvas.marker({x(mark->value), y}, style);
    } else {
      const std::string outline = box({x(0), y - 6}, {x(mark->value) - x(0), 12});
      canvas.path(outline, style.is_dashed ? stroke_of(style, 1.5) : fill_of(style, 1));
    }
    if (mark->repeats) {
      canvas.path(
          fmt::format("M{:.1f} {:.1f}m0-4v8m0-4H{:.1f}m0-4v8", x(mark->repeats->low), y, x(mark->repeats->high)),
          "class='ink' fill='none' stroke='#222'");
    }
  }
  // The labels name the series, so the legend is left to explain the rest.
  Plot merged{.band_meaning = plot.band_meaning, .series = {Series{}}};
  for (const Bar& bar : bars) {
    merged.series.front().marks.push_back(*bar.mark);
  }
  return canvas.finish(canvas.legend(merged, floor + 46, false));
}

}  // namespace parlance::report
