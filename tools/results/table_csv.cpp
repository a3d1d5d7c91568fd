#include "tools/results/table_csv.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "runtime/values/text.h"
#include "tools/results/table_reader.h"
#include "tools/results/table_text.h"

namespace parlance::results {
namespace {

/// As in the log, unless that had more digits than Parlance writes.
std::string number_text(double value) {
  std::string text = values::format_number(value);
  return std::isnan(value) || cell_value(text) == value ? text : fmt::format("{}", value);
}

/// The columns of the sheet, in the order in which they first appear.
class SheetColumns {
 public:
  struct Places {
    std::size_t value = 0;
    std::size_t processor = 0;  ///< these two only for a column with origins
    std::size_t host = 0;
  };

  /// For each of the table's columns.
  std::vector<Places> places_of(const Table& table) {
    std::vector<Places> places;
    std::map<std::string, std::size_t> uses;
    for (const Column& column : table.columns) {
      std::string name = column.heading + " (" + column.aggregate + ")";
      if (const std::size_t count = ++uses[name]; count > 1) {
        name += " " + std::to_string(count);
      }
      Places& added = places.emplace_back(Places{place_of(name)});
      if (!column.origins.empty()) {
        added.processor = place_of(name + " processor");
        added.host = place_of(name + " host");
      }
    }
    return places;
  }

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

 private:
  std::size_t place_of(const std::string& name) {
    const auto [place, is_new] = places_.try_emplace(name, names_.size());
    if (is_new) {
      names_.push_back(name);
    }
    return place->second;
  }

  std::map<std::string, std::size_t> places_;
  std::vector<std::string> names_;
};

void fill_cells(const Column& column, std::size_t row, SheetColumns::Places places, std::span<std::string> cells) {
  if (row < column.values.size()) {
    cells[places.value] = number_text(column.values[row]);
  }
  const auto origin = std::ranges::partition_point(
      column.origins, [row](const log::Origin& earlier) { return earlier.first_row + earlier.rows <= row; });
  if (origin != column.origins.end()) {
    cells[places.processor] = std::to_string(origin->processor);
    cells[places.host] = csv_text(origin->host);
  }
}

template <typename Write>
void write_rows(const Table& table, const std::string& prefix, SheetColumns& sheet, Write write) {
  const std::vector<SheetColumns::Places> places = sheet.places_of(table);
  std::size_t rows = 0;
  for (const Column& column : table.columns) {
    rows = std::max(rows, column.values.size());
  }
  std::vector<std::string> cells(sheet.names().size());
  auto lost = table.lost_rows.begin();
  std::size_t row_in_log = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    for (; lost != table.lost_rows.end() && *lost == row_in_log; ++lost) {
      ++row_in_log;
    }
    for (std::size_t i = 0; i < places.size(); ++i) {
      fill_cells(table.columns[i], row, places[i], cells);
    }
    std::string line = prefix + std::to_string(++row_in_log);
    for (std::string& cell : cells) {
      line.append(",").append(cell);
      cell.clear();
    }
    write(line);
  }
}

}  // namespace

bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && std::string_view("=+-@").find(text[first]) != std::string_view::npos;
}

std::string csv_text(std::string_view text) {
  const std::string plain = printable(text);
  std::string field = looks_like_formula(plain) ? "\"'" : "\"";
  for (const char c : plain) {
    field.append(c == '"' ? 2 : 1, c);
  }
  return field + "\"";
}

void write_csv(std::span<const Run> runs, const std::function<void(std::string_view)>& write) {
  constexpr std::size_t kBlockBytes = 1 << 16;
  const auto for_each_table = [&](auto visit) {
    for (std::size_t run = 0; run < runs.size(); ++run) {
      for (const Log& log : runs[run].logs) {
        for (std::size_t table = 0; table < log.tables.size(); ++table) {
          visit(log.tables[table], (runs.size() > 1 ? std::to_string(run + 1) + "," : "") +
                                       fmt::format("{},{},", log.processor, table + 1));
        }
      }
    }
  };
  SheetColumns sheet;
  for_each_table([&](const Table& table, const std::string& /*prefix*/) { sheet.places_of(table); });
  std::string text = runs.size() > 1 ? "run,processor,table,row" : "processor,table,row";
  for (const std::string& name : sheet.names()) {
    text += "," + csv_text(name);
  }
  text += '\n';
  for_each_table([&](const Table& table, const std::string& prefix) {
    write_rows(table, prefix, sheet, [&](const std::string& line) {
      text.append(line).push_back('\n');
      if (text.size() >= kBlockBytes) {
        write(text);
        text.clear();
      }
    });
  });
  write(text);
}

}  // namespace parlance::results
