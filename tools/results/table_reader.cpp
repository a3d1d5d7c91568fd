#include "tools/results/table_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "runtime/log/lines.h"
#include "runtime/values/error.h"

namespace parlance::results {
namespace {

std::vector<std::string> quoted_fields(std::string_view line) {
  std::vector<std::string> fields;
  for (std::size_t at = 0; at < line.size() && line[at] == '"';) {
    std::string& field = fields.emplace_back();
    for (++at; at < line.size() && line[at] != '"'; ++at) {
      at += line[at] == '\\' && at + 1 < line.size() ? 1 : 0;
      field += line[at];
    }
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

double number(std::string_view text) {
  // Ten digits round the largest doubles up past the largest.
  if (text == "1.797693135e+308" || text == "-1.797693135e+308") {
    return text.starts_with('-') ? std::numeric_limits<double>::lowest() : std::numeric_limits<double>::max();
  }
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end()) {
    throw Error(fmt::format("'{}' is not a number", log::without_controls(text.substr(0, 40))));
  }
  return value;
}

}  // namespace

Table read_table_header(std::string_view headings, std::string_view labels) {
  const std::vector<std::string> names = quoted_fields(headings);
  const std::vector<std::string> aggregates = quoted_fields(labels);
  if (names.size() != aggregates.size()) {
    throw Error(fmt::format("the table has {} headings but {} labels", names.size(), aggregates.size()));
  }
  Table table;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string& label = aggregates[i];
    const bool in_parentheses = label.starts_with('(') && label.ends_with(')');
    table.columns.push_back({names[i], in_parentheses ? label.substr(1, label.size() - 2) : label});
  }
  return table;
}

void read_row(std::string_view line, std::size_t row, Table& table) {
  const auto fields = static_cast<std::size_t>(std::ranges::count(line, ',')) + 1;
  if (fields != table.columns.size()) {
    throw Error(fmt::format("the row has {} fields, but its table has {} columns", fields, table.columns.size()));
  }
  for (Column& column : table.columns) {
    const std::string_view cell = line.substr(0, line.find(','));
    line.remove_prefix(std::min(line.size(), cell.size() + 1));
    if (cell.empty()) {
      continue;
    }
    if (column.values.size() != row) {
      throw Error(fmt::format("column \"{}\" has a cell below an empty one", log::without_controls(column.heading)));
    }
    column.values.push_back(number(cell));
  }
}

void read_unplaced_cells(std::string_view value, Table& table) {
  const std::vector<std::string_view> words = log::split(value, " ");
  if (words.size() < 3 || words.back() != ";") {
    return;
  }
  std::size_t column = 0;
  std::from_chars(words.front().begin(), words.front().end(), column);
  if (column < 1 || column > table.columns.size()) {
    throw Error("the cells belong to no column of the last table");
  }
  for (std::size_t i = 1; i + 1 < words.size(); ++i) {
    table.columns[column - 1].values.push_back(number(words[i]));
  }
}

}  // namespace parlance::results
