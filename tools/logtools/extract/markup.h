#pragma once

// Keeps a log's text from becoming markup.

#include <span>
#include <string>
#include <string_view>

namespace parlance::logtools {

[[nodiscard]] std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// For the content of an element.
[[nodiscard]] std::string html_text(std::string_view text);
[[nodiscard]] std::string latex_text(std::string_view text);

/// A LaTeX table, whose head and body are whole rows.
struct LatexTable {
  bool has_booktabs = false;
  bool is_long = false;

  [[nodiscard]] std::string text(std::string_view column_types, std::size_t columns, std::string_view head,
                                 std::string_view body) const;
};

}  // namespace parlance::logtools
