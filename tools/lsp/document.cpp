#include "tools/lsp/document.h"

#include <algorithm>

namespace parlance::lsp {
namespace {

std::string_view first_line_end(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
  return text.starts_with("\r\n") ? "\r\n" : text.starts_with('\r') ? "\r" : "\n";
}

}  // namespace

Document::Document(std::string uri, std::string_view text)
    : compilation_(ir::compile(std::move(uri), text)),
      offsets_(compilation_.file.text()),
      has_mark_(text.starts_with("\xEF\xBB\xBF")),
      line_end_(first_line_end(text)) {}

std::uint32_t Document::offset_of(Position position) const {
  const source::Span line = compilation_.file.line(position.line + 1);
  const std::uint32_t start = offsets_.units_before(line.begin);
  const std::uint32_t column = position.character - std::min(position.character, units_hidden_on(position.line));
  return offsets_.bytes_before(start + std::min(column, offsets_.units_before(line.end) - start));
}

Position Document::position_of(std::uint32_t offset) const {
  const std::uint32_t line = compilation_.file.locate({offset, offset}).line - 1;
  const std::uint32_t start = offsets_.units_before(compilation_.file.line(line + 1).begin);
  return {line, offsets_.units_before(offset) - start + units_hidden_on(line)};
}

std::optional<Edit> Document::edit_into(std::string_view text) const {
  std::string_view old = compilation_.file.text();
  if (old == text) {
    return std::nullopt;
  }
  const std::size_t top = std::string_view(old.begin(), std::ranges::mismatch(old, text).in1).rfind('\n') + 1;
  old.remove_prefix(top);
  text.remove_prefix(top);
  const std::string_view same_end(std::mismatch(old.rbegin(), old.rend(), text.rbegin(), text.rend()).first.base(),
                                  old.end());
  const std::size_t line_end = same_end.find('\n');
  const std::size_t bottom = line_end == std::string_view::npos ? 0 : same_end.size() - line_end - 1;
  Edit edit{.span = {static_cast<std::uint32_t>(top), static_cast<std::uint32_t>(top + old.size() - bottom)}};
  for (const char& byte : text.substr(0, text.size() - bottom)) {
    edit.text += byte == '\n' ? line_end_ : std::string_view(&byte, 1);
  }
  return edit;
}

}  // namespace parlance::lsp
