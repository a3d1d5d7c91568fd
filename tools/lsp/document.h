#pragma once

#include <string>
#include <string_view>

#include "compiler/ir/compile.h"
#include "compiler/source/utf16.h"

namespace parlance::lsp {

/// Both count from 0, and characters are UTF-16 code units.
struct Position {
  std::uint32_t line = 0;
  std::uint32_t character = 0;
};

struct Edit {
  source::Span span;
  std::string text;
};

/// An editor's text, compiled. The compiler's copy has the same lines, but no byte-order mark, and LF at their ends.
class Document {
 public:
  Document(std::string uri, std::string_view text);

  [[nodiscard]] const std::string& uri() const { return compilation_.file.name(); }
  [[nodiscard]] const ir::Compilation& compilation() const { return compilation_; }

  /// A position beyond the end of a line, or of the text, is that end.
  [[nodiscard]] std::uint32_t offset_of(Position position) const;
  [[nodiscard]] Position position_of(std::uint32_t offset) const;

  /// Makes the compiler's text into `text`, with the editor's line ends. It leaves alone the lines at the top and the
  /// bottom that do not change, and is absent if none does.
  [[nodiscard]] std::optional<Edit> edit_into(std::string_view text) const;

 private:
  [[nodiscard]] std::uint32_t units_hidden_on(std::uint32_t line) const { return line == 0 && has_mark_ ? 1 : 0; }

  ir::Compilation compilation_;
  source::Utf16Offsets offsets_;
  bool has_mark_;
  std::string_view line_end_;
};

}  // namespace parlance::lsp
