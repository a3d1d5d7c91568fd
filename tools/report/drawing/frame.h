#pragma once

#include "tools/report/drawing/axis.h"
#include "tools/report/drawing/canvas.h"

namespace parlance::report {

/// Two axes with their grid, labels and titles.
class Frame {
 public:
  /// Draws it under the caption, and under `headroom` more.
  Frame(Canvas& canvas, const Plot& plot, const Axis& x, const Axis& y, double headroom = 0);

  [[nodiscard]] double x(double value) const;
  [[nodiscard]] double y(double value) const;
  [[nodiscard]] Point at(double across, double up) const { return {x(across), y(up)}; }

  [[nodiscard]] double top() const { return top_; }
  [[nodiscard]] double floor() const { return floor_; }

  /// Where the title of x ends.
  [[nodiscard]] double bottom() const { return floor_ + 46; }

 private:
  void draw_x(Canvas& canvas, const std::string& title) const;
  void draw_y(Canvas& canvas, const std::string& title, const std::vector<Tick>& ticks) const;

  Axis x_;
  Axis y_;
  double left_ = 0;
  double top_;
  double floor_;
};

void draw_break(Canvas& canvas, Point at);

/// As many as have room for their labels side by side.
[[nodiscard]] std::vector<Tick> ticks_across(const Axis& axis, double length);

}  // namespace parlance::report
