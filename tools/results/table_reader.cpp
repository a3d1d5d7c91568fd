#include "tools/results/table_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "runtime/log/lines.h"
#include "runtime/values/error.h"

namespace parlance::results {
namespace {

std::vector<std::string_view> quoted_fields(std::string_view line) {
  std::vector<std::string_view> fields;
  for (std::size_t at = 0; at < line.size() && line[at] == '"';) {
    const std::size_t start = ++at;
    for (; at < line.size() && line[at] != '"'; ++at) {
      at += line[at] == '\\' && at + 1 < line.size() ? 1 : 0;
    }
    fields.push_back(line.substr(start, at - start));
    if (at + 1 == line.size()) {
      return fields;
    }
    if (line.substr(at, 2) != "\",") {
      break;
    }
    at += 2;
  }
  throw Error("a table must start with two lines of quoted headings and labels");
}

}  // namespace

std::vector<std::size_t> column_heights(const TableLines& lines) {
  std::vector<std::size_t> heights(lines.headings.size());
  for (std::size_t row = 0; row < lines.rows.size(); ++row) {
    std::string_view rest = lines.rows[row].text;
    for (std::size_t column = 0; !rest.empty(); ++column) {
      heights[column] = take_cell(rest).empty() ? heights[column] : row + 1;
    }
  }
  return heights;
}

double cell_value(std::string_view cell) {
  // Ten digits round the largest doubles up past the largest.
  if (cell == "1.797693135e+308" || cell == "-1.797693135e+308") {
    return cell.starts_with('-') ? std::numeric_limits<double>::lowest() : std::numeric_limits<double>::max();
  }
  double value = 0;
  const auto [end, error] = std::from_chars(cell.begin(), cell.end(), value);
  if (error != std::errc() || end != cell.end()) {
    throw Error(fmt::format("'{}' is not a number", log::without_controls(cell.substr(0, 40))));
  }
  return value;
}

std::string_view take_cell(std::string_view& row) {
  const std::string_view cell = row.substr(0, row.find(','));
  row.remove_prefix(std::min(row.size(), cell.size() + 1));
  return cell;
}

std::string unescaped_heading(std::string_view heading) {
  std::string text;
  for (std::size_t at = 0; at < heading.size(); ++at) {
    const std::string_view pair = heading.substr(at, 2);
    at += pair == "\\\\" || pair == "\\\"" ? 1 : 0;
    text += heading[at];
  }
  return text;
}

TableLines read_table_header(std::string_view headings, std::string_view labels) {
  TableLines table{.headings = quoted_fields(headings), .labels = quoted_fields(labels)};
  if (table.headings.size() != table.labels.size()) {
    throw Error(fmt::format("the table has {} headings but {} labels", table.headings.size(), table.labels.size()));
  }
  return table;
}

void check_row(std::string_view row, std::size_t columns) {
  const auto fields = static_cast<std::size_t>(std::ranges::count(row, ',')) + 1;
  if (fields != columns) {
    throw Error(fmt::format("the row has {} field{}, but its table has {} column{}", fields, fields == 1 ? "" : "s",
                            columns, columns == 1 ? "" : "s"));
  }
  while (!row.empty()) {
    if (const std::string_view cell = take_cell(row); !cell.empty()) {
      static_cast<void>(cell_value(cell));
    }
  }
}

void read_unplaced_cells(std::string_view value, TableLines& table) {
  const std::vector<std::string_view> words = log::split(value, " ");
  if (words.size() < 3 || words.back() != ";") {
    return;
  }
  std::size_t column = 0;
  std::from_chars(words.front().begin(), words.front().end(), column);
  if (column < 1 || column > table.headings.size()) {
    throw Error("the cells belong to no column of the last table");
  }
  std::for_each(words.begin() + 1, words.end() - 1, cell_value);
  for (std::size_t i = 1; i + 1 < words.size(); ++i) {
    table.unplaced.push_back({column - 1, words[i]});
  }
}

Table table_of(const TableLines& lines, Faults& faults) {
  const std::vector<std::size_t> heights = column_heights(lines);
  Table table;
  table.columns.reserve(heights.size());
  for (std::size_t i = 0; i < heights.size(); ++i) {
    const std::string label = unescaped_heading(lines.labels[i]);
    const bool in_parentheses = label.starts_with('(') && label.ends_with(')');
    table.columns.push_back(
        {unescaped_heading(lines.headings[i]), in_parentheses ? label.substr(1, label.size() - 2) : label});
  }
  std::vector<std::string_view> cells(heights.size());
  for (std::size_t row = 0; row < lines.rows.size(); ++row) {
    std::string_view rest = lines.rows[row].text;
    bool is_whole = !rest.empty();
    for (std::size_t i = 0; i < cells.size() && is_whole; ++i) {
      cells[i] = take_cell(rest);
      if (cells[i].empty() && row < heights[i]) {
        is_whole = false;
        faults.add_damage(lines.rows[row].line,
                          fmt::format("column {} has a cell below an empty one; the row is left out",
                                      log::in_quotes(table.columns[i].heading)));
      }
    }
    if (!is_whole) {
      table.lost_rows.push_back(row);
      continue;
    }
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (!cells[i].empty()) {
        table.columns[i].values.push_back(cell_value(cells[i]));
      }
    }
  }
  for (const auto& [column, text] : lines.unplaced) {
    table.columns[column].values.push_back(cell_value(text));
  }
  for (Column& column : table.columns) {
    column.values.shrink_to_fit();
  }
  return table;
}

}  // namespace parlance::results
