#pragma once

#include "backends/diagram/grid.h"
#include "backends/diagram/size_labels.h"

namespace parlance::diagram {

/// Texts beside the lifelines, such as `Post SEND [3]`.
class Annotations {
 public:
  Annotations(const Recording& recording, const Sheet& sheet);

  /// That they need between two lifelines.
  [[nodiscard]] double room() const { return room_; }

  /// How far the last of them hang below their time.
  [[nodiscard]] double depth() const;

  void demand(Demands& demands) const;
  void draw(Sheet& sheet, const Grid& grid, SizeLabels& labels) const;

 private:
  struct Remark {
    std::string words;
    SiteId site;
  };

  std::map<std::pair<Time, Int>, std::vector<Remark>> remarks_;  ///< by time and processor
  double room_ = 0;
};

}  // namespace parlance::diagram
