#pragma once

#include <algorithm>

#include "backends/diagram/columns.h"
#include "backends/diagram/time_scale.h"

namespace parlance::diagram {

/// The usual height of a tick, and of the shortest flight on a machine.
inline constexpr double kRowHeight = 26;

/// Where a task and a time meet on the sheet.
struct Grid {
  const Columns& columns;
  const TimeScale& scale;
  double left;

  [[nodiscard]] double x(Int processor) const { return left + columns.x(processor); }
  [[nodiscard]] double y(Time time) const { return kBodyTop + scale.y(time); }
  [[nodiscard]] Point at(Int processor, Time time) const { return {x(processor), y(time)}; }
  [[nodiscard]] double right() const { return left + columns.width(); }
};

/// The nearest time in the filter's window.
[[nodiscard]] inline Time clipped(Time time, const DiagramOptions& options) {
  return std::clamp(time, options.filter.times.first, options.filter.times.last);
}

}  // namespace parlance::diagram
