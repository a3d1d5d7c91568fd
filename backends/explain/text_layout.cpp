#include "backends/explain/text_layout.h"

#include <algorithm>
#include <ranges>
#include <span>

#include "compiler/source/utf8.h"
#include "support/text.h"

namespace parlance::explain {

std::string in_columns(std::vector<Row> rows, std::string_view alignments) {
  for (std::size_t column = 0; column < alignments.size(); ++column) {
    if (alignments[column] == '.') {
      support::align_at(".", std::span(rows).subspan(1) |
                                 std::views::transform([&](Row& row) -> std::string& { return row[column]; }));
    }
  }
  std::vector<std::size_t> widths(alignments.size());
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], row[column].size());
    }
  }
  std::string text;
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - row[column].size(), ' ');
      if (widths[column] > 0) {
        line += "  " + (alignments[column] == '<' ? row[column] + padding : padding + row[column]);
      }
    }
    text.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

std::string paragraph(std::string text, std::size_t width) {
  for (std::size_t start = 0; text.size() - start > width;) {
    const std::size_t space = text.rfind(' ', start + width);
    if (space == std::string::npos || space < start) {
      break;
    }
    text[space] = '\n';
    start = space + 1;
  }
  return text + '\n';
}

std::string printable(std::string_view text, std::size_t most_characters) {
  std::string shown;
  for (; !text.empty() && most_characters > 0; --most_characters) {
    const auto [code, bytes] = source::first_character(text);
    if (!code || *code == 0xFFFE || *code == 0xFFFF) {
      shown += "\uFFFD";
    } else {
      shown += *code < 0x20 || (*code >= 0x7F && *code < 0xA0) ? " " : text.substr(0, bytes);
    }
    text.remove_prefix(bytes);
  }
  return text.empty() ? shown : shown + "...";
}

}  // namespace parlance::explain
