#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "runtime/values/kinds.h"

namespace parlance::log {

using HostOf = std::function<std::string(Int processor)>;

/// Whose cells some consecutive rows of a minimum or maximum across tasks are. Of several, it is the lowest.
struct Origin {
  std::size_t first_row = 0;
  std::size_t rows = 0;
  Int processor = 0;
  std::string host;

  bool operator==(const Origin&) const = default;
};

/// A column as it is printed. A histogram is two of them.
struct PrintedColumn {
  std::string heading;
  std::string label;
  std::vector<double> cells;
  std::vector<Origin> origins;
};

}  // namespace parlance::log
