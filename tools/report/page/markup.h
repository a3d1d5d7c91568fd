#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace parlance::report {

/// Any bytes as text for HTML or SVG, in an element or in an attribute. A longer text is cut, and ends in `...`.
[[nodiscard]] std::string escaped(std::string_view text, std::size_t most_characters = 4000);

/// `html` is not escaped, nor are the attributes.
[[nodiscard]] std::string element(std::string_view name, std::string_view html, std::string_view attributes = "");

/// Cells of text.
[[nodiscard]] std::string cells(const std::vector<std::string>& texts, std::string_view name = "td");

/// It scrolls if it is too wide.
[[nodiscard]] std::string table(const std::vector<std::string>& headings, std::string_view rows_html,
                                std::string_view kind);

[[nodiscard]] std::string details(std::string_view summary, std::string_view html, bool is_open = false);

/// Of the first few texts, and a count of the rest.
[[nodiscard]] std::string bullets(const std::vector<std::string>& texts, std::string_view kind);

}  // namespace parlance::report
