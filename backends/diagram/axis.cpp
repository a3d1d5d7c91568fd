#include "backends/diagram/axis.h"

#include <algorithm>

#include "backends/diagram/wording.h"

namespace parlance::diagram {
namespace {

constexpr double kRoundLabelPitch = 32;
constexpr double kTickLabelPitch = 9.5;
constexpr double kTimedLabelPitch = 20;

/// The least of 1, 2, 5, 10, 20 and so on that is not below `least`.
Time round_step(double least) {
  constexpr Time kLargestPower = 1'000'000'000'000'000'000;
  for (Time power = 1;; power *= 10) {
    for (const Time factor : {1, 2, 5}) {
      if (static_cast<double>(factor * power) >= least || power == kLargestPower) {
        return factor * power;
      }
    }
  }
}

std::vector<Time> round_times(const TimeScale& scale) {
  const Time first = scale.knots().front().time;
  const Time last = scale.knots().back().time;
  const Time step = round_step(static_cast<double>(last - first) * kRoundLabelPitch / scale.height());
  std::vector<Time> times;
  for (Time multiple = first / step + (first % step != 0 ? 1 : 0); multiple <= last / step; ++multiple) {
    times.push_back(multiple * step);
  }
  return times;
}

/// The roundest time that is drawn within a hair of the knot.
Time rounded(const TimeScale& scale, TimeScale::Knot knot) {
  Time best = knot.time;
  for (Time power = 10; power <= knot.time / 100; power *= 10) {
    const Time near = (knot.time / power + (knot.time % power >= power / 2 ? 1 : 0)) * power;
    best = std::abs(scale.y(near) - knot.y) < 1 ? near : best;
  }
  return best;
}

std::vector<Time> knot_times(const TimeScale& scale, bool is_timed) {
  std::vector<Time> times;
  double free_from = 0;
  for (const TimeScale::Knot knot : scale.knots()) {
    if (knot.y >= free_from) {
      times.push_back(is_timed ? rounded(scale, knot) : knot.time);
      free_from = knot.y + (is_timed ? kTimedLabelPitch : kTickLabelPitch);
    }
  }
  return times;
}

}  // namespace

double draw_axis(Sheet& sheet, const TimeScale& scale, double bottom) {
  const bool is_timed = sheet.options().is_timed;
  const std::vector<Time> times = scale.is_linear() ? round_times(scale) : knot_times(scale, is_timed);
  double widest = 0;
  for (const Time time : times) {
    widest = std::max(widest, text_width(time_text(time, is_timed), kSmallText));
  }
  const double x = kMargin + 19 + widest;
  const Style rule = stroked(kGrey, 0.6);
  sheet.add(Role::kAxis, Line{.from = {x, kBodyTop - 6}, .to = {x, bottom}, .head = Head::kFilled}, rule);
  for (const Time time : times) {
    const double y = kBodyTop + scale.y(time);
    sheet.add(Role::kAxis, Line{{x - 3, y}, {x, y}}, rule);
  }
  for (const Time time : times) {
    const Point at{x - 5, kBodyTop + scale.y(time) + kSmallText * kToBaseline};
    sheet.add_text(Role::kAxis, {at, time_text(time, is_timed), kSmallText, Anchor::kEnd}, kGrey);
  }
  const double middle = kBodyTop + std::min((bottom - kBodyTop) / 2, 200.0);
  sheet.add_text(Role::kAxis,
                 {.at = {kMargin + 7, middle},
                  .words = is_timed ? "Time (µs)" : "Time (ticks)",
                  .size = kTextSize,
                  .anchor = Anchor::kMiddle,
                  .is_upright = false},
                 kGrey);
  if (is_timed && !scale.is_linear() && times.size() > 1) {
    sheet.note("The time axis is not linear: short stretches are enlarged, and long ones shortened.");
  }
  return x;
}

}  // namespace parlance::diagram
