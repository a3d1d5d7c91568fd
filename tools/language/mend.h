#pragma once

#include "compiler/syntax/prefix.h"
#include "tools/language/tokens.h"

namespace parlance::language {

/// Tokens that the grammar takes. Those that were added have no length.
struct Mended {
  struct Piece {
    std::size_t start = 0;
    bool is_declaration = false;
  };

  Tokens tokens;
  std::vector<Piece> pieces;

  /// How the gap was reached; absent if there is none, or too much was wrong before it.
  std::optional<syntax::Prefix> before_gap;
  std::size_t tokens_before_gap = 0;
};

/// Makes a program of one that is half typed, by adding and dropping as few tokens as it can. A name without length
/// among `tokens` is the gap where the user is typing; it stays only if a name can stand there.
[[nodiscard]] Mended mend(const Tokens& tokens, const source::SourceFile& file);

}  // namespace parlance::language
