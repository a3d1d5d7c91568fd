#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace parlance::explain {

using Row = std::vector<std::string>;

/// Indented lines of cells. `alignments` has for each column `<`, `>`, or `.` for decimals under a heading. Only the
/// last column may hold other than ASCII.
[[nodiscard]] std::string in_columns(std::vector<Row> rows, std::string_view alignments);

/// Broken at spaces into lines of at most that width, where that is possible.
[[nodiscard]] std::string paragraph(std::string text, std::size_t width = 100);

/// The user's text as valid UTF-8 on one line, with no control characters. A longer one ends in `...`.
[[nodiscard]] std::string printable(std::string_view text, std::size_t most_characters);

}  // namespace parlance::explain
