#pragma once

// The lines of a log's tables. Each function throws Error, naming no file or line, if its line is malformed.

#include <string_view>

#include "tools/results/log_reader.h"

namespace parlance::results {

/// A table without cells, from its first two lines.
[[nodiscard]] Table read_table_header(std::string_view headings, std::string_view labels);

/// Adds the row numbered `row`, from 0.
void read_row(std::string_view line, std::size_t row, Table& table);

/// Adds the value of an `Unplaced cells` key, unless a kill has torn it.
void read_unplaced_cells(std::string_view value, Table& table);

}  // namespace parlance::results
