#pragma once

// The lines of a log's tables. A function throws Error, naming no file or line, if its line is malformed.

#include <string>
#include <string_view>
#include <vector>

#include "tools/results/faults.h"
#include "tools/results/log_reader.h"

namespace parlance::results {

/// A table as text. Every row has a field for each column, and each field is a number or empty.
struct TableLines {
  struct Row {
    std::string_view text;  ///< empty in the place of a damaged row
    std::size_t line = 0;
  };
  /// A cell that continues a column.
  struct Unplaced {
    std::size_t column = 0;
    std::string_view text;
  };

  std::size_t line = 0;
  std::vector<std::string_view> headings;  ///< without their quotes, but still escaped
  std::vector<std::string_view> labels;
  std::vector<Row> rows;
  std::vector<Unplaced> unplaced;
};

/// A table without rows, from its first two lines.
[[nodiscard]] TableLines read_table_header(std::string_view headings, std::string_view labels);

void check_row(std::string_view row, std::size_t columns);

/// Takes the first field off a row.
std::string_view take_cell(std::string_view& row);

/// For each column, the number of rows down to its last cell.
[[nodiscard]] std::vector<std::size_t> column_heights(const TableLines& lines);

[[nodiscard]] double cell_value(std::string_view cell);
[[nodiscard]] std::string unescaped_heading(std::string_view heading);

/// Adds the value of an `Unplaced cells` key, unless a kill has torn it.
void read_unplaced_cells(std::string_view value, TableLines& table);

/// A row that lacks a cell above another is left out, since the cells below would move up beside the wrong ones.
[[nodiscard]] Table table_of(const TableLines& lines, Faults& faults);

}  // namespace parlance::results
