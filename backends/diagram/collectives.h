#pragma once

#include "backends/diagram/grid.h"
#include "backends/diagram/size_labels.h"

namespace parlance::diagram {

/// The marks of collectives. Their messages are arrows like any others.
class Collectives {
 public:
  Collectives(const Recording& recording, const DiagramOptions& options);

  void demand(Demands& demands) const;
  void draw(Sheet& sheet, const Grid& grid, SizeLabels& labels) const;

 private:
  struct Execution {
    std::vector<const Act*> members;  ///< those that ended it in the window, by processor
    Time end = 0;                     ///< when the first that waits for it was let go
    int lane = 0;                     ///< which keeps it off others that end at the same time
  };

  void draw_barrier(Sheet& sheet, const Grid& grid, const Execution& execution) const;
  void draw_meeting(Sheet& sheet, const Grid& grid, const Execution& execution) const;
  void draw_multicast(Sheet& sheet, const Grid& grid, const Execution& execution) const;
  [[nodiscard]] std::vector<Point> front(const Grid& grid, const Execution& execution) const;
  [[nodiscard]] std::string tooltip(const Act& act) const;
  [[nodiscard]] std::string label(const Execution& execution) const;

  const Recording& recording_;
  const DiagramOptions& options_;
  std::vector<Execution> executions_;  ///< by end
};

}  // namespace parlance::diagram
