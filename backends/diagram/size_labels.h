#pragma once

#include <map>
#include <string>
#include <vector>

#include "backends/diagram/sheet.h"

namespace parlance::diagram {

/// Writes a size once for each group of like arrows, where it covers least.
class SizeLabels {
 public:
  /// Arrows come from the top down.
  void add(const Line& arrow, SiteId site, Int size, Colour colour);

  /// Of a collective, whose rightmost mark is at that point.
  void add_beside(Point mark, SiteId site, std::string words) { marks_.push_back({mark, site, std::move(words)}); }

  /// Something else that a label should not cover.
  void avoid(const Line& line) { lines_.push_back(line); }
  void avoid(const Rectangle& box) { boxes_.push_back(box); }

  /// `left` and `right` are the outermost lifelines.
  void draw(Sheet& sheet, double left, double right, double bottom, double pitch) const;

 private:
  struct Group {
    SiteId site;
    Int size;
    Colour colour;
    double top;
    double bottom;
    std::vector<std::size_t> lines;  ///< the first few
  };

  struct Mark {
    Point at;
    SiteId site;
    std::string words;
  };

  std::vector<Mark> marks_;
  std::vector<Line> lines_;
  std::vector<Rectangle> boxes_;
  std::vector<Group> groups_;
  std::map<std::pair<SiteId, Int>, std::size_t> latest_groups_;
  std::map<double, std::optional<Int>> sizes_by_top_;  ///< none where several start together
};

}  // namespace parlance::diagram
