#include "tools/logtools/extract/sheet.h"

#include <algorithm>

#include "runtime/log/lines.h"

namespace parlance::logtools {
namespace {

void place_cells(const results::TableLines& table, Grid& grid) {
  const std::size_t columns = grid.headers.size();
  std::vector<std::size_t> heights = results::column_heights(table);
  for (const auto& [column, text] : table.unplaced) {
    const std::size_t row = heights[column]++;
    grid.rows.resize(std::max(grid.rows.size(), row + 1));
    std::vector<std::string_view> cells = cells_of(grid.rows[row], columns);
    cells[column] = text;
    std::string joined;
    for (const std::string_view cell : cells) {
      joined.append(cell).push_back(',');
    }
    grid.rows[row] = std::move(joined);
  }
}

}  // namespace

std::vector<std::string_view> cells_of(std::string_view row, std::size_t columns) {
  std::vector<std::string_view> cells(columns);
  for (std::string_view& cell : cells) {
    cell = results::take_cell(row);
  }
  return cells;
}

Grid grid_of(const results::TableLines& table) {
  Grid grid;
  grid.headers.reserve(table.headings.size());
  for (std::size_t i = 0; i < table.headings.size(); ++i) {
    grid.headers.push_back({"", log::without_controls(table.headings[i]), log::without_controls(table.labels[i])});
  }
  grid.rows.reserve(table.rows.size());
  for (const results::TableLines::Row& row : table.rows) {
    grid.rows.emplace_back(row.text);
  }
  if (!table.unplaced.empty()) {
    place_cells(table, grid);
  }
  return grid;
}

Grid with_columns(const Grid& grid, const std::vector<std::size_t>& columns) {
  Grid kept{.rows = std::vector<std::string>(grid.rows.size())};
  std::vector<std::size_t> present;
  std::ranges::copy_if(columns, std::back_inserter(present), [&](auto column) { return column < grid.headers.size(); });
  for (const std::size_t column : present) {
    kept.headers.push_back(grid.headers[column]);
  }
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    if (grid.rows[row].empty()) {
      continue;
    }
    const std::vector<std::string_view> cells = cells_of(grid.rows[row], grid.headers.size());
    for (const std::size_t column : present) {
      kept.rows[row].append(cells[column]).push_back(',');
    }
  }
  return kept;
}

}  // namespace parlance::logtools
