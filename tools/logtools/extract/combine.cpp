#include "tools/logtools/extract/combine.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "runtime/values/error.h"
#include "tools/results/meaning.h"

namespace parlance::logtools {
namespace {

bool is_across(const Header& header) { return header.label.find(results::kAcross) != std::string::npos; }

/// Where a column stands in the combined table.
struct Position {
  std::size_t plain = 0;   ///< how many ordinary columns there are up to it
  std::size_t across = 0;  ///< how many columns across tasks since the last of those

  auto operator<=>(const Position&) const = default;
};

/// One column of one log. Without `column` the log lacks it, and it is padded.
struct Source {
  std::size_t sheet = 0;
  std::optional<std::size_t> column;
  const Header* header = nullptr;
};

struct OutputColumn {
  std::vector<Source> sources;
  std::optional<MergeFunction> function;  ///< without one, the only source is copied
};

std::string shape_of(const Grid& grid) {
  return fmt::format("{} by {}", grid.rows.size(),
                     std::ssize(grid.headers) - std::ranges::count_if(grid.headers, is_across));
}

void check_shapes(const Sheet& first, const Sheet& other) {
  constexpr std::string_view kAdvice = "name logs that match, choose some with --procs, or pad them with --force-merge";
  if (first.grids.size() != other.grids.size()) {
    throw Error(fmt::format("the number of tables is {} in {} but {} in {}; {}", first.grids.size(), first.name,
                            other.grids.size(), other.name, kAdvice));
  }
  for (std::size_t i = 0; i < first.grids.size(); ++i) {
    if (shape_of(first.grids[i]) != shape_of(other.grids[i])) {
      throw Error(fmt::format("in rows and columns, table {} is {} in {} but {} in {}; {}", i + 1,
                              shape_of(first.grids[i]), first.name, shape_of(other.grids[i]), other.name, kAdvice));
    }
  }
}

class TableCombiner {
 public:
  TableCombiner(std::span<const Sheet> sheets, std::size_t table, const Combining& how)
      : sheets_(sheets), table_(table), how_(how) {
    for (std::size_t sheet = 0; sheet < sheets.size(); ++sheet) {
      const Grid& grid = grid_in(sheet);
      Position position;
      for (std::size_t column = 0; column < grid.headers.size(); ++column) {
        position = is_across(grid.headers[column]) ? Position{position.plain, position.across + 1}
                                                   : Position{position.plain + 1, 0};
        sources_[position].push_back({sheet, column, &grid.headers[column]});
      }
      rows_ = std::max(rows_, grid.rows.size());
    }
  }

  Grid combine(const results::Warn& warn) {
    const std::vector<OutputColumn> columns = output_columns();
    Grid result;
    for (const OutputColumn& column : columns) {
      result.headers.push_back(header_of(column, warn));
    }
    std::vector<std::vector<std::string_view>> cells(sheets_.size());
    for (std::size_t row = 0; row < rows_; ++row) {
      for (std::size_t sheet = 0; sheet < sheets_.size(); ++sheet) {
        const Grid& grid = grid_in(sheet);
        cells[sheet] =
            row < grid.rows.size() ? cells_of(grid.rows[row], grid.headers.size()) : std::vector<std::string_view>();
      }
      result.rows.push_back(combine_row(columns, cells));
    }
    return result;
  }

 private:
  [[nodiscard]] const Grid& grid_in(std::size_t sheet) const {
    static const Grid kNone;
    return table_ < sheets_[sheet].grids.size() ? sheets_[sheet].grids[table_] : kNone;
  }

  /// A source for every log.
  [[nodiscard]] std::vector<Source> padded(const std::vector<Source>& sources) const {
    std::vector<Source> all(sheets_.size());
    for (std::size_t sheet = 0; sheet < all.size(); ++sheet) {
      all[sheet] = {.sheet = sheet, .header = sources.front().header};
    }
    for (const Source& source : sources) {
      all[source.sheet] = source;
    }
    return all;
  }

  [[nodiscard]] std::vector<OutputColumn> output_columns() const {
    const std::size_t functions = how_.functions.size();
    if (functions > 1 && functions != sources_.size() && !how_.is_forced) {
      throw Error(fmt::format("--merge lists {} functions, but table {} has {} columns; --force-merge cycles them",
                              functions, table_ + 1, sources_.size()));
    }
    std::vector<OutputColumn> columns;
    std::size_t count = 0;
    for (const auto& [position, present] : sources_) {
      const MergeFunction function = how_.functions[count++ % functions];
      std::vector<Source> sources = position.across == 0 ? padded(present) : present;
      if (function != MergeFunction::kAll && function != MergeFunction::kConcatenate && sources.size() > 1) {
        columns.push_back({std::move(sources), function});
        continue;
      }
      for (const Source& source : sources) {
        columns.push_back({{source}});
      }
    }
    if (how_.functions.front() == MergeFunction::kConcatenate) {
      std::ranges::stable_sort(columns, {}, [](const OutputColumn& column) { return column.sources.front().sheet; });
    }
    return columns;
  }

  [[nodiscard]] Header header_of(const OutputColumn& column, const results::Warn& warn) const {
    const Source& first = column.sources.front();
    Header header = *first.header;
    const auto other = std::ranges::find_if(column.sources, [&](const Source& source) {
      return source.header->heading != header.heading || source.header->label != header.label;
    });
    if (other != column.sources.end()) {
      warn(fmt::format(R"(in table {}, "{}" {} is combined with "{}" {} of {})", table_ + 1, header.heading,
                       header.label, other->header->heading, other->header->label, sheets_[other->sheet].name));
    }
    if (!first.column && !column.function) {
      header.file.clear();
    }
    return header;
  }

  [[nodiscard]] std::string combine_row(std::span<const OutputColumn> columns,
                                        std::span<const std::vector<std::string_view>> cells) const {
    std::string row;
    std::vector<std::string_view> numbers;
    for (const OutputColumn& column : columns) {
      numbers.clear();
      for (const Source& source : column.sources) {
        const bool is_padded = !source.column || cells[source.sheet].empty();
        const std::string_view padding = is_padded && !is_across(*source.header) ? how_.padding : std::string_view();
        if (const std::string_view cell = is_padded ? padding : cells[source.sheet][*source.column]; !cell.empty()) {
          numbers.push_back(cell);
        }
      }
      if (!numbers.empty()) {
        row += column.function ? merge_cells(*column.function, numbers) : numbers.front();
      }
      row += ',';
    }
    return row;
  }

  std::span<const Sheet> sheets_;
  std::size_t table_;
  const Combining& how_;
  std::map<Position, std::vector<Source>> sources_;
  std::size_t rows_ = 0;
};

}  // namespace

std::vector<Grid> combine(std::vector<Sheet> sheets, const Combining& how, const Messages& messages) {
  if (!how.is_forced && sheets.size() > 1) {
    if (const std::size_t empty = std::erase_if(sheets, [](const Sheet& sheet) { return sheet.grids.empty(); })) {
      messages.tell(fmt::format("{} of the {} logs had no data", empty, empty + sheets.size()));
    }
    for (const Sheet& sheet : sheets) {
      check_shapes(sheets.front(), sheet);
    }
  }
  if (sheets.size() == 1) {
    for (Grid& grid : sheets.front().grids) {
      std::erase(grid.rows, "");
    }
    return std::move(sheets.front().grids);
  }
  std::size_t tables = 0;
  for (const Sheet& sheet : sheets) {
    tables = std::max(tables, sheet.grids.size());
  }
  std::vector<Grid> grids;
  grids.reserve(tables);
  for (std::size_t table = 0; table < tables; ++table) {
    grids.push_back(TableCombiner(sheets, table, how).combine(messages.warn));
  }
  return grids;
}

}  // namespace parlance::logtools
