#include "tools/document/passage.h"

#include <algorithm>

#include "compiler/syntax/lexer.h"

namespace parlance::document {

Passage::Passage(const source::SourceFile& file) : file_(&file) {
  source::Reporter reporter(file);
  tokens_ = syntax::tokenize(reporter);
  const auto size = static_cast<std::uint32_t>(file.text().size());
  tokens_.back().span = {size, size};
  std::uint32_t end = 0;
  for (const syntax::Token& token : tokens_) {
    scan_gap({end, token.span.begin});
    end = token.span.end;
  }
}

void Passage::scan_gap(source::Span gap) {
  const std::string_view text = std::string_view(file_->text()).substr(0, gap.end);
  bool follows_token = gap.begin > 0;
  bool is_blank = !follows_token;
  bool follows_blank = false;
  for (std::uint32_t at = gap.begin; at < gap.end; ++at) {
    if (text[at] == '#') {
      const auto end = static_cast<std::uint32_t>(std::min(text.find('\n', at), text.size()));
      asides_.push_back({at, std::string(text.substr(at + 1, end - at - 1)), follows_token});
      at = end - 1;
      is_blank = false;
    } else if (text[at] == '\n') {
      if (is_blank && !follows_blank) {
        asides_.push_back({.offset = at});
      }
      follows_blank = is_blank;
      follows_token = false;
      is_blank = true;
    }
  }
}

std::span<const syntax::Token> Passage::tokens_from(std::uint32_t offset) const {
  const auto before = [&](const syntax::Token& token) { return token.span.begin < offset; };
  return {std::partition_point(tokens_.begin(), std::prev(tokens_.end()), before), tokens_.end()};
}

std::uint32_t Passage::end_before(std::uint32_t offset) const {
  const std::size_t index = tokens_.size() - tokens_from(offset).size();
  return index == 0 ? 0 : tokens_[index - 1].span.end;
}

std::string Passage::code(source::Span span) const {
  std::string code;
  std::uint32_t end = span.begin;
  for (const syntax::Token& token : tokens_from(span.begin)) {
    if (token.span.begin >= span.end) {
      break;
    }
    code.append(token.span.begin == end ? "" : " ").append(file_->text(token.span));
    end = token.span.end;
  }
  return code;
}

std::vector<std::string> comments_in(std::string text) {
  const source::SourceFile file({}, std::move(text));
  const Passage passage(file);
  std::vector<std::string> comments;
  for (const Aside& aside : passage.asides()) {
    if (aside.comment) {
      comments.push_back(*aside.comment);
    }
  }
  return comments;
}

}  // namespace parlance::document
