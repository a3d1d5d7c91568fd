#include "compiler/format/words.h"

#include <algorithm>

#include "compiler/syntax/disambiguate.h"
#include "compiler/syntax/lexer.h"

namespace parlance::format {
namespace {

/// Between two tokens there can only be blanks, comments and a hyphen.
void read_gap(std::string_view gap, bool starts_file, Word& word) {
  bool is_first_line = !starts_file;
  int line_ends = 0;
  bool saw_blank_line = false;
  for (std::size_t i = 0; i < gap.size(); ++i) {
    if (gap[i] == '\n') {
      is_first_line = false;
      saw_blank_line = ++line_ends > 1 || saw_blank_line;
    } else if (gap[i] == '-') {
      line_ends = 0;
    } else if (gap[i] == '#') {
      const std::string_view line = gap.substr(i, gap.find('\n', i) - i);
      word.comments.push_back({line.substr(0, line.find_last_not_of(" \t") + 1), is_first_line, saw_blank_line});
      i += line.size() - 1;
      line_ends = 0;
      saw_blank_line = false;
    }
  }
  word.follows_blank_line = saw_blank_line;
  word.touches_previous = gap.empty();
}

}  // namespace

std::vector<Word> read_words(const source::SourceFile& file) {
  source::Reporter reporter(file);
  std::vector<syntax::Token> tokens = syntax::tokenize(reporter);
  syntax::disambiguate(tokens, file);
  const auto size = static_cast<std::uint32_t>(file.text().size());
  tokens.back().span = {size, size};

  std::vector<Word> words;
  words.reserve(tokens.size());
  std::uint32_t end = 0;
  for (const syntax::Token& token : tokens) {
    Word word{.type = token.type,
              .offset = token.span.begin,
              .text = file.text(token.span),
              .follows_hyphen = token.follows_hyphen};
    read_gap(file.text({end, token.span.begin}), words.empty(), word);
    words.push_back(std::move(word));
    end = token.span.end;
  }
  return words;
}

}  // namespace parlance::format
