#include "tools/results/table_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "runtime/log/lines.h"
#include "runtime/values/text.h"
#include "tools/results/results_json.h"

namespace parlance::results {
namespace {

constexpr std::string_view kGap = "  ";
constexpr std::size_t kHeaderLines = 3;

/// In terminal cells, which fmt estimates when it pads.
std::size_t width_of(const std::string& text) {
  return text.size() - (fmt::formatted_size("{:<{}}", text, text.size()) - text.size());
}

/// Pads on the right so that the decimal points line up.
void align_points(std::span<std::string> cells) {
  const auto fraction = [](const std::string& cell) {
    return cell.size() - std::min(cell.size(), cell.find_first_of(".e"));
  };
  std::size_t widest = 0;
  for (const std::string& cell : cells) {
    widest = std::max(widest, fraction(cell));
  }
  for (std::string& cell : cells) {
    cell.append(widest - fraction(cell), ' ');
  }
}

/// Draws the rule, and makes all lines equally wide.
void finish_column(std::vector<std::string>& lines, bool aligns_left) {
  std::size_t width = 0;
  for (const std::string& line : lines) {
    width = std::max(width, width_of(line));
  }
  lines[kHeaderLines - 1].assign(width, '-');
  for (std::string& line : lines) {
    line.insert(aligns_left ? line.size() : 0, width - width_of(line), ' ');
  }
}

/// The heading, the label, a rule and the given rows.
std::vector<std::string> column_lines(const Column& column, std::span<const std::size_t> rows) {
  std::vector<std::string> lines{printable(column.heading), "(" + printable(column.aggregate) + ")", ""};
  for (const std::size_t row : rows) {
    lines.push_back(row < column.values.size() ? values::format_number(column.values[row]) : "");
  }
  align_points(std::span(lines).subspan(kHeaderLines));
  finish_column(lines, false);
  return lines;
}

/// Stands beside a minimum or maximum across tasks.
std::vector<std::string> origin_lines(const Column& column, std::span<const std::size_t> rows) {
  std::vector<std::string> lines{"", "(where)", ""};
  for (const std::size_t row : rows) {
    const auto origin = std::ranges::partition_point(
        column.origins, [row](const log::Origin& earlier) { return earlier.first_row + earlier.rows <= row; });
    lines.push_back(origin == column.origins.end()
                        ? ""
                        : fmt::format("processor {} on {}", origin->processor, printable(origin->host)));
  }
  finish_column(lines, true);
  return lines;
}

bool looks_across_tasks(const Table& table) {
  return std::ranges::any_of(table.columns, [](const Column& column) {
    return column.aggregate.find(" across tasks of ") != std::string::npos;
  });
}

std::string format_table(const Table& table, std::size_t row_limit) {
  std::size_t row_count = 0;
  for (const Column& column : table.columns) {
    row_count = std::max(row_count, column.values.size());
  }
  // The note takes a line, so it never stands for a single row.
  const std::size_t shown = row_limit == 0 || row_count <= row_limit + 1 ? row_count : row_limit;
  const std::size_t head = shown - shown / 2;
  std::vector<std::size_t> rows(shown);
  for (std::size_t i = 0; i < shown; ++i) {
    rows[i] = i < head ? i : row_count - shown + i;
  }

  std::vector<std::string> lines(kHeaderLines + shown);
  const auto add_column = [&](const std::vector<std::string>& cells) {
    for (std::size_t i = 0; i < lines.size(); ++i) {
      lines[i].append(cells[i]).append(kGap);
    }
  };
  for (const Column& column : table.columns) {
    add_column(column_lines(column, rows));
    if (!column.origins.empty()) {
      add_column(origin_lines(column, rows));
    }
  }
  if (shown < row_count) {
    lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(kHeaderLines + head),
                 fmt::format("... {} more rows are in the log ...", row_count - shown));
  }
  std::string text;
  for (const std::string& line : lines) {
    text.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
  }
  return text;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string plain = valid_utf8(log::without_controls(text));
  std::ranges::replace(plain, '\t', ' ');
  return plain;
}

std::string format_tables(std::span<const Log> logs, TextLimits limits) {
  const auto total =
      static_cast<std::size_t>(std::ranges::count_if(logs, [](const Log& log) { return !log.tables.empty(); }));
  std::string text;
  std::size_t shown = 0;
  for (const Log& log : logs) {
    const bool has_room = limits.processors == 0 || shown < limits.processors;
    if (log.tables.empty() || (!has_room && std::ranges::none_of(log.tables, looks_across_tasks))) {
      continue;
    }
    ++shown;
    for (const Table& table : log.tables) {
      text += text.empty() ? "" : "\n";
      if (total > 1 && &table == &log.tables.front()) {
        text += fmt::format("Processor {}\n", log.processor);
      }
      text += format_table(table, limits.rows);
    }
  }
  if (const std::size_t rest = total - shown; rest > 0) {
    text += rest == 1 ? "\n... the tables of 1 more processor are in its log\n"
                      : fmt::format("\n... the tables of {} more processors are in their logs\n", rest);
  }
  return text;
}

}  // namespace parlance::results
