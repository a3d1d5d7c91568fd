#pragma once

#include "backends/diagram/recording.h"
#include "backends/diagram/sheet.h"

namespace parlance::diagram {

/// Which tasks have a lifeline, and where. One more column, at the right, stands for all that were not chosen.
class Columns {
 public:
  /// `room` is what the texts beside a lifeline need.
  Columns(const Recording& recording, const DiagramOptions& options, double room);

  [[nodiscard]] bool shows(Int processor) const;

  /// From the first column.
  [[nodiscard]] double x(Int processor) const;
  [[nodiscard]] double width() const;
  [[nodiscard]] double pitch() const { return pitch_; }

  /// From the axis to the first column.
  [[nodiscard]] double indent() const;

  void draw(Sheet& sheet, double left, double bottom) const;

 private:
  [[nodiscard]] std::string label(Int processor) const;

  std::vector<Int> processors_;
  bool has_others_ = false;
  bool omits_idle_ = false;
  int binary_digits_ = 0;
  double label_width_ = 0;
  double pitch_ = 0;
};

}  // namespace parlance::diagram
