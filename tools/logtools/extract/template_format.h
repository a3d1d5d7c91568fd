#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/logtools/extract/settings.h"
#include "tools/logtools/extract/sheet.h"

namespace parlance::logtools {

using HeaderRows = std::vector<std::string Header::*>;

/// The formats that differ only in the strings around cells, rows and tables: csv, tsv, gnuplot, html and custom.
class TemplateFormat {
 public:
  TemplateFormat(const std::string& format, Settings& settings, HeaderRows header_rows, results::Warn warn);

  std::string operator()(std::span<const Grid> grids) const;

 private:
  struct RowLayout {
    std::string row_begin;
    std::string cell_begin;
    std::string cell_end;
    std::string cell_separator;
    std::string row_end;
    std::string row_separator;

    template <typename NextCell>
    void write(std::size_t columns, NextCell next_cell, std::string& text) const;
  };

  [[nodiscard]] std::string header_cell(const std::string& escaped) const;
  [[nodiscard]] std::string excel_cell(const std::string& escaped) const;

  HeaderRows header_rows_;
  results::Warn warn_;
  bool is_html_;
  bool is_for_spreadsheets_;
  bool is_for_excel_;
  RowLayout data_;
  RowLayout header_;
  std::string table_begin_;
  std::string table_end_;
  std::string table_separator_;
  std::string quote_;
  std::string unquote_;
};

}  // namespace parlance::logtools
