#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/syntax/token.h"

namespace parlance::document {

/// A comment, or a run of blank lines.
struct Aside {
  std::uint32_t offset = 0;
  std::optional<std::string> comment;  ///< without its `#`
  bool follows_token = false;          ///< on its line
};

/// A text as tokens and what stands between them.
class Passage {
 public:
  /// The file must outlive the passage.
  explicit Passage(const source::SourceFile& file);

  [[nodiscard]] const source::SourceFile& file() const { return *file_; }
  [[nodiscard]] std::span<const Aside> asides() const { return asides_; }

  /// The tokens from the first that begins at or after `offset`. The last is of type kEnd.
  [[nodiscard]] std::span<const syntax::Token> tokens_from(std::uint32_t offset) const;

  /// Where the last token that begins before `offset` ends.
  [[nodiscard]] std::uint32_t end_before(std::uint32_t offset) const;

  /// On one line and without comments.
  [[nodiscard]] std::string code(source::Span span) const;

 private:
  void scan_gap(source::Span gap);

  const source::SourceFile* file_;
  std::vector<syntax::Token> tokens_;
  std::vector<Aside> asides_;
};

/// The comments in any text, in order.
[[nodiscard]] std::vector<std::string> comments_in(std::string text);

}  // namespace parlance::document
