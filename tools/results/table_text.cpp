#include "tools/results/table_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "runtime/log/lines.h"
#include "runtime/values/text.h"
#include "support/text.h"
#include "tools/results/meaning.h"
#include "tools/results/results_json.h"

namespace parlance::results {
namespace {

constexpr std::string_view kGap = "  ";

// The last is the rule. Only the label of a statistic across tasks needs the first.
constexpr std::size_t kHeaderLines = 4;

bool looks_across_tasks(const Table& table) { return std::ranges::any_of(table.columns, is_across_tasks); }

/// In terminal cells, which fmt estimates when it pads.
std::size_t width_of(const std::string& text) {
  return text.size() - (fmt::formatted_size("{:<{}}", text, text.size()) - text.size());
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
  const std::string label = "(" + printable(column.aggregate) + ")";
  std::vector<std::string> lines{"", printable(column.heading), label, ""};
  // It stands beside the column that it combines, and needs no heading of its own.
  if (const std::size_t across = label.find(kAcross); across != std::string::npos) {
    lines = {label.substr(0, across), "across tasks", "of " + label.substr(across + kAcross.size()), ""};
  }
  for (const std::size_t row : rows) {
    lines.push_back(row < column.values.size() ? values::format_number(column.values[row]) : "");
  }
  support::align_at(".e", std::span(lines).subspan(kHeaderLines));
  finish_column(lines, false);
  return lines;
}

/// Stands beside a minimum or maximum across tasks.
std::vector<std::string> origin_lines(const Column& column, std::span<const std::size_t> rows) {
  std::vector<std::string> lines{"", "", "(processor)", ""};
  for (const std::size_t row : rows) {
    const auto origin = std::ranges::partition_point(
        column.origins, [row](const log::Origin& earlier) { return earlier.first_row + earlier.rows <= row; });
    lines.push_back(
        origin == column.origins.end() ? "" : fmt::format("{} on {}", origin->processor, printable(origin->host)));
  }
  finish_column(lines, true);
  return lines;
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
  for (const std::string& line : std::span(lines).subspan(looks_across_tasks(table) ? 0 : 1)) {
    text.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
  }
  return text;
}

/// Whether it has all the other table's columns. Unless `roughly`, it must also combine each one or have equal cells.
bool stands_for(const Table& combined, const Table& other, bool roughly) {
  return std::ranges::all_of(other.columns, [&](const Column& column) {
    for (auto own = combined.columns.begin(); own != combined.columns.end(); ++own) {
      const bool is_combined = own + 1 != combined.columns.end() && is_across_tasks(own[1]);
      if (own->heading == column.heading && own->aggregate == column.aggregate &&
          (roughly || is_combined || own->values == column.values)) {
        return true;
      }
    }
    return false;
  });
}

}  // namespace

std::string printable(std::string_view text) {
  std::string plain = valid_utf8(log::without_controls(text));
  std::ranges::replace(plain, '\t', ' ');
  return plain;
}

ShownTables shown_tables(std::span<const Log> logs, TextLimits limits) {
  constexpr std::size_t kFewProcessors = 4;
  const auto total =
      static_cast<std::size_t>(std::ranges::count_if(logs, [](const Log& log) { return !log.tables.empty(); }));
  ShownTables result;
  std::vector<std::pair<Int, const Table*>> combined;
  std::size_t shown = 0;
  for (const Log& log : logs) {
    std::size_t tables_shown = 0;
    for (const Table& table : log.tables) {
      const auto covers = [&](const auto& each) {
        return each.first != log.processor && stands_for(*each.second, table, total > kFewProcessors);
      };
      if (looks_across_tasks(table)) {
        combined.emplace_back(log.processor, &table);
      } else if (limits.processors != 0 && (shown >= limits.processors || std::ranges::any_of(combined, covers))) {
        continue;
      }
      result.text += result.text.empty() ? "" : "\n";
      if (++tables_shown == 1 && total > 1) {
        result.text += fmt::format("Processor {}\n", log.processor);
      }
      result.text += format_table(table, limits.rows);
    }
    shown += tables_shown > 0 ? 1 : 0;
    result.hidden_processors += tables_shown < log.tables.size() ? 1 : 0;
  }
  return result;
}

std::string format_tables(std::span<const Log> logs, TextLimits limits) {
  const auto [text, hidden] = shown_tables(logs, limits);
  return hidden == 0   ? text
         : hidden == 1 ? text + "\n... the tables of 1 more processor are in its log\n"
                       : text + fmt::format("\n... the tables of {} more processors are in their logs\n", hidden);
}

}  // namespace parlance::results
