#pragma once

#include <optional>

#include "compiler/source/diagnostics.h"
#include "tools/document/read_fields.h"

namespace parlance::document {

inline constexpr std::string_view kSchema = "parlance.program/1";

/// Some text, parsed.
class Piece {
 public:
  explicit Piece(std::string text);

  /// The first syntax error. If there is one, nothing else may be asked.
  [[nodiscard]] const std::optional<source::Diagnostic>& error() const { return error_; }

  /// As a part of a file: it has no `opening`.
  [[nodiscard]] Json document() const;

  [[nodiscard]] std::string laid_out() const;

 private:
  source::SourceFile file_;
  std::optional<syntax::Program> program_;
  std::optional<source::Diagnostic> error_;
};

}  // namespace parlance::document
