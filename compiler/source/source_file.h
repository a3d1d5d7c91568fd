#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace parlance::source {

inline constexpr std::size_t kMaxSourceBytes = std::size_t{16} << 20;

/// The bytes begin..end-1 of a file's decoded text.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool operator==(const Span&) const = default;
};

/// A span, and where it begins as people count: from 1, and columns in characters.
struct Location {
  Span span;
  std::uint32_t line = 1;
  std::uint32_t column = 1;
};

/// A program's text. Finding a position takes the same time however long the line is.
class SourceFile {
 public:
  /// `text` is already decoded: no byte-order mark, and every line ends in LF.
  explicit SourceFile(std::string name = {}, std::string text = {});

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::string_view text(Span span) const;

  /// Line `number` without its LF; empty, at the end of the text, if there is no such line.
  [[nodiscard]] Span line(std::uint32_t number) const;

  [[nodiscard]] Location locate(Span span) const;

 private:
  [[nodiscard]] std::uint32_t characters_before(std::uint32_t offset) const;

  std::string name_;
  std::string text_;
  std::vector<std::uint32_t> line_starts_;
  std::vector<std::uint32_t> characters_before_block_;
};

}  // namespace parlance::source
