#pragma once

#include <map>
#include <vector>

#include "backends/interpret/events.h"

namespace parlance::diagram {

using interpret::Time;

/// What a picture needs of its vertical axis.
struct Demands {
  /// Something that is drawn from one time to another, and needs so many points.
  struct Span {
    Time start;
    Time end;
    double height;
  };

  std::vector<Span> spans;
  std::vector<Time> moments;
  std::map<Time, double> room_below;  ///< before the next time at which anything is drawn
};

/// From times to points below the first. It is linear if that leaves everything legible in a moderate height.
/// Otherwise each stretch is as tall as what is drawn in it needs.
class TimeScale {
 public:
  struct Knot {
    Time time;
    double y;
  };

  /// In ticks, a scale is linear only by chance. There must be a span or a moment.
  TimeScale(Demands demands, bool is_timed);

  static TimeScale linear(Time first, Time last, double height);

  /// Times beyond the ends are at the ends.
  [[nodiscard]] double y(Time time) const;
  [[nodiscard]] double height() const { return knots_.back().y; }
  [[nodiscard]] bool is_linear() const { return is_linear_; }
  [[nodiscard]] const std::vector<Knot>& knots() const { return knots_; }

 private:
  TimeScale() = default;

  std::vector<Knot> knots_;
  bool is_linear_ = false;
};

}  // namespace parlance::diagram
