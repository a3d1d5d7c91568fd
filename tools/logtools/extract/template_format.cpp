#include "tools/logtools/extract/template_format.h"

#include <map>

#include "tools/logtools/extract/markup.h"
#include "tools/results/table_csv.h"

namespace parlance::logtools {
namespace {

using Strings = std::map<std::string, std::string>;

Strings defaults_of(const std::string& format) {
  if (format == "custom") {
    return {};
  }
  if (format == "html") {
    return {{"colbegin", "<td>"},        {"colend", "</td>"},        {"colsep", " "},
            {"rowbegin", "<tr>"},        {"rowend", "</tr>\n"},      {"hcolbegin", "<th>"},
            {"tablebegin", "<table>\n"}, {"tableend", "</table>\n"}, {"hcolend", "</th>"}};
  }
  if (format == "gnuplot") {
    return {{"colsep", " "}, {"rowend", "\n"}, {"tablesep", "\n\n"}, {"quote", "\""}, {"hrowbegin", "# "}};
  }
  return {{"colsep", format == "tsv" ? "\t" : ","}, {"rowend", "\n"}, {"tablesep", "\n"}, {"quote", "\""}};
}

}  // namespace

TemplateFormat::TemplateFormat(const std::string& format, Settings& settings, HeaderRows header_rows,
                               results::Warn warn)
    : header_rows_(std::move(header_rows)),
      warn_(std::move(warn)),
      is_html_(format == "html"),
      is_for_spreadsheets_(format == "csv" || format == "tsv"),
      is_for_excel_(!is_html_ && settings.flag("excel")) {
  const Strings defaults = defaults_of(format);
  const auto string = [&](const std::string& name, const std::string& otherwise = "") {
    return settings.layout(name, defaults.contains(name) ? defaults.at(name) : otherwise);
  };
  for (const auto& [name, member] : {std::pair{"rowbegin", &RowLayout::row_begin},
                                     {"colbegin", &RowLayout::cell_begin},
                                     {"colend", &RowLayout::cell_end},
                                     {"colsep", &RowLayout::cell_separator},
                                     {"rowend", &RowLayout::row_end},
                                     {"rowsep", &RowLayout::row_separator}}) {
    data_.*member = string(name);
    header_.*member = string(std::string("h") + name, data_.*member);
  }
  table_begin_ = string("tablebegin");
  table_end_ = string("tableend");
  table_separator_ = string("tablesep");
  quote_ = string("quote");
  unquote_ = string("unquote", quote_);
  if ((quote_ + unquote_).find('\\') != std::string::npos) {
    throw UsageError("--quote and --unquote cannot hold a backslash");
  }
}

template <typename NextCell>
void TemplateFormat::RowLayout::write(std::size_t columns, NextCell next_cell, std::string& text) const {
  text += row_begin;
  for (std::size_t i = 0; i < columns; ++i) {
    text.append(i == 0 ? std::string_view() : cell_separator).append(cell_begin).append(next_cell(i)).append(cell_end);
  }
  text += row_end;
}

std::string TemplateFormat::excel_cell(const std::string& escaped) const {
  const std::string text = results::unescaped_heading(escaped);
  const std::string doubled = replace_all(text, "\"", "\"\"");
  if (!results::looks_like_formula(text)) {
    return quote_ + doubled + unquote_;
  }
  // `="TEXT"` is not a quoted field, so a separator in it would start another cell.
  const bool stays_one_cell = quote_ == "\"" && text.find_first_of(",;\t") == std::string::npos &&
                              text.find(header_.cell_separator) == std::string::npos;
  return (stays_one_cell ? "=" + quote_ : quote_ + "'") + doubled + unquote_;
}

std::string TemplateFormat::header_cell(const std::string& escaped) const {
  if (is_for_excel_) {
    return excel_cell(escaped);
  }
  if (is_for_spreadsheets_ &&
      (results::looks_like_formula(escaped) ||
       (escaped.find('"') != std::string::npos && escaped.find(header_.cell_separator) != std::string::npos))) {
    warn_("a spreadsheet may split the heading \"" + escaped + "\" or take it for a formula; --excel prevents that");
  }
  std::string text = replace_all(escaped, "\\\"", "\"");
  if (is_html_) {
    text = html_text(text);
  }
  text = replace_all(text, quote_, "\\" + quote_);
  return quote_ + (unquote_ == quote_ ? text : replace_all(text, unquote_, "\\" + unquote_)) + unquote_;
}

std::string TemplateFormat::operator()(std::span<const Grid> grids) const {
  std::string text;
  for (const Grid& grid : grids) {
    text.append(&grid == grids.data() ? "" : table_separator_).append(table_begin_);
    for (const auto part : header_rows_) {
      header_.write(grid.headers.size(), [&](std::size_t i) { return header_cell(grid.headers[i].*part); }, text);
      text += header_.row_separator;
    }
    for (const std::string& row : grid.rows) {
      text += &row == grid.rows.data() ? std::string_view() : data_.row_separator;
      std::string_view rest = row;
      data_.write(grid.headers.size(), [&](std::size_t /*column*/) { return results::take_cell(rest); }, text);
    }
    text += table_end_;
  }
  return text;
}

}  // namespace parlance::logtools
