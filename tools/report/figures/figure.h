#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "tools/report/data/quantity.h"
#include "tools/report/drawing/plot.h"

namespace parlance::report {

struct Numbers {
  std::vector<std::string> headings;
  std::vector<std::vector<std::string>> rows;
};

struct Figure {
  Caption caption;
  std::string svg;     ///< a standalone document; empty if there is only one number
  std::string number;  ///< that one
  Numbers numbers;
};

struct Figures {
  /// Bounds that keep a page quick, whatever its logs hold.
  static constexpr std::size_t kMost = 200;
  static constexpr std::size_t kMostPanels = 24;

  std::vector<Figure> shown;
  std::vector<std::string> omissions;  ///< in sentences
};

/// Chooses how to show each quantity, and draws it.
[[nodiscard]] Figures figures_of(std::span<const Quantity> quantities, Subjects subjects);

}  // namespace parlance::report
