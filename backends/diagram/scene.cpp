#include "backends/diagram/scene.h"

#include <algorithm>
#include <cmath>

namespace parlance::diagram {

std::string_view name_of(Role role) {
  constexpr std::array<std::string_view, static_cast<std::size_t>(Role::kLegend) + 1> kNames{
      "caption", "axis",       "task",    "lifeline",  "message",       "step",    "multicast", "reduction",
      "barrier", "blocks",     "pending", "computing", "sleeping",      "waiting", "event",     "loop",
      "label",   "annotation", "stuck",   "cycle",     "critical-path", "density", "legend"};
  return kNames[static_cast<std::size_t>(role)];
}

Point head_size(double width) { return {4.4 + 2 * width, 1.3 + width}; }

Arrow arrow_of(const Line& line, double width) {
  const Point towards = line.to - (line.controls ? (*line.controls)[1] : line.from);
  const double length = std::hypot(towards.x, towards.y);
  const Point along = length > 0 ? towards * (1 / length) : Point{1, 0};
  const Point size = head_size(width);
  const Point back = along * size.x;
  const Point across = Point{-along.y, along.x} * size.y;
  const Point base = line.to - back;
  Arrow arrow{{line.from, base, line.controls}, {line.to, base + across, base - across}};
  if (line.controls) {
    (*arrow.shaft.controls)[1] = (*line.controls)[1] - back;
  }
  return arrow;
}

}  // namespace parlance::diagram
