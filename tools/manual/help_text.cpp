#include "tools/manual/help_text.h"

#include <algorithm>

namespace parlance::manual {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

std::string_view unindented(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of(' '), line.size()));
}

std::size_t length_of_term(std::string_view entry) {
  if (!entry.starts_with('-')) {
    const std::size_t gap = entry.find("  ");
    return gap == kNowhere ? 0 : gap;
  }
  std::size_t blank = entry.find(' ');
  while (blank != kNowhere && entry.substr(blank + 1).starts_with('-')) {
    blank = entry.find(' ', blank + 1);
  }
  return std::min(blank, entry.size());
}

Paragraph read_entry(std::string_view entry) {
  const std::size_t length = length_of_term(entry);
  Paragraph paragraph{.is_entry = true, .term = std::string(entry.substr(0, length))};
  if (length < entry.size()) {
    paragraph.lines.emplace_back(unindented(entry.substr(length)));
  }
  return paragraph;
}

}  // namespace

std::vector<Paragraph> read_help_text(std::string_view text) {
  constexpr std::size_t kEntryIndent = 2;
  std::vector<Paragraph> paragraphs;
  bool is_open = false;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const std::string_view words = unindented(line);
    const std::size_t indent = line.size() - words.size();
    if (words.empty()) {
      is_open = false;
      continue;
    }
    if (indent == kEntryIndent) {
      paragraphs.push_back(read_entry(words));
    } else if (is_open && paragraphs.back().is_entry == (indent > kEntryIndent)) {
      paragraphs.back().lines.emplace_back(words);
    } else {
      paragraphs.push_back({.lines = {std::string(words)}});
    }
    is_open = true;
  }
  return paragraphs;
}

}  // namespace parlance::manual
