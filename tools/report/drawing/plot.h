#pragma once

// What there is to draw. Each function gives a standalone SVG document in light colours, whose classes let the page
// recolour it.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "tools/report/data/numbers.h"

namespace parlance::report {

/// What stands above a plot.
struct Caption {
  std::string title;
  std::string subtitle;
  std::vector<std::string> notes;  ///< the page shows them under the plot; the SVG has them as its description
};

struct Mark {
  Range x;           ///< wide if it stands for several places, or is a histogram's bin
  double value = 0;  ///< not finite only if none of its values is
  std::optional<Range> band;
  std::optional<Range> repeats;
  std::size_t count = 0;
  NotFinite not_finite;
};

struct Style {
  std::size_t colour = 0;
  std::size_t shape = 0;
  bool is_dashed = false;
};

struct Series {
  std::size_t subject = 0;
  std::string variant;  ///< what sets it apart from the subject's others: a statistic, a key's value
  std::string run;      ///< the subject's label, if the plot has others
  Style style;
  std::vector<Mark> marks;  ///< in the order of x

  [[nodiscard]] std::string label() const { return joined({run, variant}); }
};

struct Plot {
  Caption caption;
  std::string x_title;
  std::string y_title;
  std::string band_meaning;
  std::vector<Series> series;
};

[[nodiscard]] std::string draw_lines(const Plot& plot);

/// A bar for each mark. Without `x_title`, a series has one.
[[nodiscard]] std::string draw_bars(const Plot& plot);

[[nodiscard]] std::string draw_histogram(const Plot& plot, bool is_logarithmic, bool are_whole);

struct HeatMap {
  Caption caption;
  std::string row_title;
  std::string column_title;
  std::vector<std::string> labels;           ///< of rows and of columns alike
  std::vector<std::optional<double>> cells;  ///< row by row
  Range scale;                               ///< shared by maps that are to be compared
  bool is_low_dark = false;
};

[[nodiscard]] std::string draw_heat_map(const HeatMap& map);

}  // namespace parlance::report
