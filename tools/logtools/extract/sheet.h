#pragma once

// The tables of a log as text, so that a cell is never reformatted.

#include <cstddef>
#include <string>
#include <vector>

#include "tools/results/table_reader.h"

namespace parlance::logtools {

/// Each is escaped as in a log.
struct Header {
  std::string file;
  std::string heading;
  std::string label;
};

struct Grid {
  std::vector<Header> headers;
  std::vector<std::string> rows;  ///< cells between commas; those missing at the end are empty
};

struct Sheet {
  std::string name;
  std::vector<Grid> grids;
};

/// A damaged row keeps its place, without cells, so that the rows below still meet those of other logs.
[[nodiscard]] Grid grid_of(const results::TableLines& table);

/// `columns` counts from 0; those that the grid lacks are passed over.
[[nodiscard]] Grid with_columns(const Grid& grid, const std::vector<std::size_t>& columns);

[[nodiscard]] std::vector<std::string_view> cells_of(std::string_view row, std::size_t columns);

}  // namespace parlance::logtools
