#include "tools/report/drawing/frame.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace parlance::report {
namespace {

constexpr double kHeight = 250;
constexpr double kRight = kWidth - 26;
constexpr double kInset = 12;  ///< keeps the first and last markers off the frame
constexpr std::string_view kCentred = "text-anchor='middle'";

bool are_clear(const std::vector<Tick>& ticks, const Axis& axis, double length) {
  double end = -kWidth;
  for (const Tick& tick : ticks) {
    if (!tick.label.empty()) {
      const double half = 0.45 * width_of(tick.label);
      const double middle = axis.place(tick.value) * length;
      if (middle - half < end + 10) {
        return false;
      }
      end = middle + half;
    }
  }
  return true;
}

}  // namespace

void draw_break(Canvas& canvas, Point at) {
  canvas.path(through({&at, 1}) + "m-5 3l6-8m-2 10l6-8", fmt::format("fill='none' {}", kFrameStyle));
}

std::vector<Tick> ticks_across(const Axis& axis, double length) {
  int most = axis.is_logarithmic() ? 12 : 10;
  while (most > 2 && !are_clear(axis.ticks(most), axis, length)) {
    --most;
  }
  return axis.ticks(most);
}

Frame::Frame(Canvas& canvas, const Plot& plot, const Axis& x, const Axis& y, double headroom)
    : x_(x), y_(y), top_(canvas.top() + 6 + headroom), floor_(top_ + kHeight) {
  const std::vector<Tick> ticks = y_.ticks(9);
  for (const Tick& tick : ticks) {
    left_ = std::max(left_, width_of(tick.label));
  }
  left_ += 44;
  draw_y(canvas, plot.y_title, ticks);
  draw_x(canvas, plot.x_title);
  canvas.line({left_, top_}, {left_, floor_}, kFrameStyle);
  canvas.line({left_, floor_}, {kRight, floor_}, kFrameStyle);
}

double Frame::x(double value) const { return std::lerp(left_ + kInset, kRight - kInset, x_.place(value)); }

double Frame::y(double value) const { return std::lerp(floor_, top_, y_.place(value)); }

void Frame::draw_x(Canvas& canvas, const std::string& title) const {
  for (const Tick& tick : ticks_across(x_, kRight - left_ - 2 * kInset)) {
    const double place = x(tick.value);
    canvas.line({place, floor_}, {place, floor_ + (tick.label.empty() ? 3 : 5)}, kFrameStyle);
    if (!tick.label.empty()) {
      canvas.line({place, top_}, {place, floor_}, kGridStyle);
      canvas.text({place, floor_ + 18}, tick.label, kCentred);
    }
  }
  if (x_.has_break()) {
    draw_break(canvas, {std::lerp(left_ + kInset, kRight - kInset, Axis::kBreak), floor_});
  }
  canvas.text({(left_ + kRight) / 2, floor_ + 37}, fitted(title, kRight - left_), kCentred);
}

void Frame::draw_y(Canvas& canvas, const std::string& title, const std::vector<Tick>& ticks) const {
  for (const Tick& tick : ticks) {
    const double place = y(tick.value);
    canvas.line({left_ - (tick.label.empty() ? 3 : 5), place}, {left_, place}, kFrameStyle);
    if (!tick.label.empty()) {
      canvas.line({left_, place}, {kRight, place}, kGridStyle);
      canvas.text({left_ - 8, place + 4}, tick.label, "text-anchor='end'");
    }
  }
  if (y_.has_break()) {
    draw_break(canvas, {left_, std::lerp(floor_, top_, Axis::kBreak)});
  }
  canvas.text({-(top_ + floor_) / 2, kMargin + 9}, fitted(title, kHeight + 30),
              "transform='rotate(-90)' text-anchor='middle'");
}

}  // namespace parlance::report
