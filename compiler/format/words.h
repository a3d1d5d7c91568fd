#pragma once

#include <string_view>
#include <vector>

#include "compiler/syntax/token.h"

namespace parlance::format {

struct Comment {
  std::string_view text;
  bool is_trailing = false;  ///< on the line of the token before it
  bool follows_blank_line = false;
};

/// A token, with all that the layout keeps of the text before it.
struct Word {
  syntax::TokenType type{};
  std::uint32_t offset = 0;
  std::string_view text;
  std::vector<Comment> comments;
  bool follows_blank_line = false;  ///< after the last of `comments`
  bool follows_hyphen = false;
  bool touches_previous = false;
};

/// The last is of type kEnd, and has the comments that end the file. The file must outlive the result.
[[nodiscard]] std::vector<Word> read_words(const source::SourceFile& file);

}  // namespace parlance::format
