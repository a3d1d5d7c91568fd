#include "compiler/source/source_file.h"

#include <algorithm>
#include <utility>

#include "compiler/source/utf8.h"

namespace parlance::source {
namespace {

constexpr std::uint32_t kBlockBytes = 128;

}  // namespace

SourceFile::SourceFile(std::string name, std::string text)
    : name_(std::move(name)), text_(std::move(text)), line_starts_{0}, characters_before_block_{0} {
  std::uint32_t characters = 0;
  for (std::uint32_t next = 1; next <= text_.size(); ++next) {
    characters += starts_character(text_[next - 1]) ? 1 : 0;
    if (text_[next - 1] == '\n') {
      line_starts_.push_back(next);
    }
    if (next % kBlockBytes == 0) {
      characters_before_block_.push_back(characters);
    }
  }
}

std::string_view SourceFile::text(Span span) const {
  return std::string_view(text_).substr(std::min<std::size_t>(span.begin, text_.size()), span.end - span.begin);
}

Span SourceFile::line(std::uint32_t number) const {
  const auto size = static_cast<std::uint32_t>(text_.size());
  if (number == 0 || number > line_starts_.size()) {
    return {size, size};
  }
  return {line_starts_[number - 1], number == line_starts_.size() ? size : line_starts_[number] - 1};
}

Location SourceFile::locate(Span span) const {
  const auto offset = std::min(span.begin, static_cast<std::uint32_t>(text_.size()));
  const auto line = static_cast<std::uint32_t>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
  return {
      .span = span, .line = line, .column = characters_before(offset) - characters_before(line_starts_[line - 1]) + 1};
}

std::uint32_t SourceFile::characters_before(std::uint32_t offset) const {
  const std::string_view rest = text({offset - offset % kBlockBytes, offset});
  return characters_before_block_[offset / kBlockBytes] +
         static_cast<std::uint32_t>(std::ranges::count_if(rest, starts_character));
}

}  // namespace parlance::source
