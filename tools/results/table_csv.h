#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "tools/results/runs.h"

namespace parlance::results {

/// Whether a spreadsheet would compute a cell with this text.
[[nodiscard]] bool looks_like_formula(std::string_view text);

/// A quoted field of RFC 4180, with a `'` before what looks like a formula.
[[nodiscard]] std::string csv_text(std::string_view text);

/// All tables as one rectangle with one header row. Its first columns are `run` (if there are several), `processor`,
/// `table` and `row`; then comes one for each heading and aggregate. A table without columns is passed over but
/// counted.
void write_csv(std::span<const Run> runs, const std::function<void(std::string_view)>& write);

}  // namespace parlance::results
