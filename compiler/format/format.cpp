#include "compiler/format/format.h"

#include <algorithm>

#include "compiler/format/printer.h"
#include "compiler/format/statements.h"

namespace parlance::format {
namespace {

std::vector<std::string> comments_among(const std::vector<Word>& words) {
  std::vector<std::string> comments;
  for (const Word& word : words) {
    for (const Comment& comment : word.comments) {
      comments.emplace_back(comment.text);
    }
  }
  return comments;
}

}  // namespace

std::string lay_out(const source::SourceFile& file, const syntax::Program& program) {
  Outline outline(read_words(file));
  outline_program(program, outline);
  outline.move_comments_past_line_enders();
  return print(outline);
}

std::vector<std::string> comments_of(const source::SourceFile& file) { return comments_among(read_words(file)); }

bool differ_only_in_layout(const source::SourceFile& one, const source::SourceFile& other) {
  const std::vector<Word> these = read_words(one);
  const std::vector<Word> those = read_words(other);
  const auto are_alike = [](const Word& left, const Word& right) {
    return left.type == right.type && left.text == right.text && left.follows_hyphen == right.follows_hyphen;
  };
  return std::ranges::equal(these, those, are_alike) && comments_among(these) == comments_among(those);
}

}  // namespace parlance::format
