#pragma once

#include "backends/diagram/grid.h"
#include "backends/diagram/size_labels.h"

namespace parlance::diagram {

/// The messages of a recording.
class Arrows {
 public:
  Arrows(const Recording& recording, const DiagramOptions& options);

  void demand(Demands& demands, const Columns& columns) const;
  void draw(Sheet& sheet, const Grid& grid, SizeLabels& labels) const;

 private:
  struct Flight {
    const Message* message;
    Time start;
    Time end;
    Symbol symbol;
    bool is_in_burst = false;
  };

  void find_bursts();

  const DiagramOptions& options_;
  std::vector<Flight> flights_;  ///< by start
};

}  // namespace parlance::diagram
