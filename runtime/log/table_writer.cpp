#include "runtime/log/table_writer.h"

#include <algorithm>

#include "runtime/log/epilogue.h"
#include "runtime/log/layout.h"
#include "runtime/log/lines.h"
#include "runtime/values/text.h"

namespace parlance::log {
namespace {

/// Rewrites may copy this much in all, which is several hundred rounds of an ordinary log, plus a multiple of its size.
constexpr std::uint64_t kFreeRewriteBytes = std::uint64_t{8} << 20;
constexpr std::uint64_t kRewriteFactor = 8;

const std::string& killed_trailer() {
  static const std::string text = epilogue_text("Received signal 9 (Killed) or system crashed", {});
  return text;
}

std::string as_cell(std::string_view text) {
  std::string field = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') {
      field += '\\';
    }
    field += c;
  }
  // coNCePTuaL's tools would take a backslash before the closing quote for an escape.
  return field + (text.ends_with('\\') ? " \"" : "\"");
}

std::size_t row_count(TableWriter::Columns columns) {
  std::size_t rows = 0;
  for (const PrintedColumn* column : columns) {
    rows = std::max(rows, column->cells.size());
  }
  return rows;
}

void append_rows(std::string& text, TableWriter::Columns columns, std::size_t first) {
  const std::size_t rows = row_count(columns);
  for (std::size_t row = first; row < rows; ++row) {
    for (const PrintedColumn* column : columns) {
      if (row < column->cells.size()) {
        text += values::format_number(column->cells[row]);
      }
      text += ',';
    }
    text.back() = '\n';
  }
}

std::vector<std::size_t> lengths(TableWriter::Columns columns) {
  std::vector<std::size_t> cells;
  for (const PrintedColumn* column : columns) {
    cells.push_back(column->cells.size());
  }
  return cells;
}

}  // namespace

TableWriter::TableWriter(LogFile file, std::string_view prologue) : file_(std::move(file)) {
  file_.replace_tail(0, prologue, file_.is_revisable() ? killed_trailer() : std::string());
  file_.report_delayed_errors();
  saved_.start = saved_.end = file_.body_size();
}

std::string TableWriter::table_text(Columns columns) const {
  std::string headings;
  std::string labels;
  for (const PrintedColumn* column : columns) {
    headings += (headings.empty() ? "" : ",") + as_cell(column->heading);
    labels += (labels.empty() ? "" : ",") + as_cell("(" + column->label + ")");
  }
  std::string text = (follows_table_ ? "\n" : "") + safe_line(headings) + labels + "\n";
  append_rows(text, columns, 0);
  return text;
}

bool TableWriter::only_adds_rows(Columns columns) const {
  if (columns.size() != saved_.cells.size() || saved_.needs_rewrite || saved_.deferred_bytes != 0) {
    return false;
  }
  const std::size_t rows = std::ranges::max(saved_.cells);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (saved_.cells[i] != rows && saved_.cells[i] != columns[i]->cells.size()) {
      return false;
    }
  }
  return true;
}

bool TableWriter::can_defer(Columns columns) const {
  const bool shows_only_finished_cells = !saved_.needs_rewrite && saved_.end == file_.body_size();
  const std::uint64_t allowance = kFreeRewriteBytes + kRewriteFactor * (saved_.end + saved_.deferred_bytes);
  return columns.size() == saved_.cells.size() && shows_only_finished_cells &&
         rewritten_bytes_ + saved_.end > allowance;
}

void TableWriter::write(Columns columns, bool provisional) {
  const bool appends = only_adds_rows(columns);
  const bool rewrites = !appends && !saved_.cells.empty();
  saved_.needs_rewrite = true;  // until the write has succeeded
  if (appends) {
    std::string rows;
    append_rows(rows, columns, std::ranges::max(saved_.cells));
    if (!rows.empty() || saved_.end != file_.body_size()) {
      file_.replace_tail(saved_.end, rows, killed_trailer());
    }
  } else if (rewrites) {
    file_.replace_tail_atomically(saved_.start, table_text(columns), killed_trailer());
    rewritten_bytes_ += file_.body_size();
  } else {
    file_.replace_tail(saved_.start, table_text(columns), killed_trailer());
  }
  saved_.needs_rewrite = provisional && rewrites;
  saved_.deferred_bytes = 0;
  if (!provisional) {
    saved_.cells = lengths(columns);
    saved_.end = file_.body_size();
  }
}

void TableWriter::defer(Columns columns) {
  std::string text;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    std::string cells;
    for (const double cell : std::span(columns[i]->cells).subspan(saved_.cells[i])) {
      cells += " " + values::format_number(cell);
    }
    if (!cells.empty()) {
      // A line that a kill has torn lacks the semicolon.
      text += key_line(kUnplacedCellsKey, std::to_string(i + 1) + cells + " ;");
    }
  }
  saved_.needs_rewrite = true;
  file_.extend_trailer(kSeparator.size() + 1, text + std::string(kSeparator) + "\n");
  saved_.needs_rewrite = false;
  saved_.deferred_bytes += text.size();
  saved_.cells = lengths(columns);
}

void TableWriter::save(Columns columns) {
  if (!file_.is_revisable() || lengths(columns) == saved_.cells) {
    return;
  }
  if (!only_adds_rows(columns) && can_defer(columns)) {
    defer(columns);
  } else {
    write(columns, false);
  }
}

void TableWriter::checkpoint(Columns columns) {
  if (file_.is_revisable() && !columns.empty()) {
    write(columns, true);
  }
}

void TableWriter::end_table(Columns columns) {
  if (columns.empty() || file_.is_discarded()) {
    return;
  }
  if (file_.is_revisable()) {
    write(columns, false);
  } else {
    file_.replace_tail(0, table_text(columns), "");
  }
  follows_table_ = true;
  saved_ = {.start = file_.body_size(), .end = file_.body_size()};
}

void TableWriter::finish(std::string_view epilogue) {
  if (saved_.deferred_bytes != 0) {
    // The table could not be rewritten, so the trailer has the only copy of some cells and must stay.
    file_.close();
    return;
  }
  file_.replace_tail(file_.body_size(), "", epilogue);
  file_.close();
}

}  // namespace parlance::log
