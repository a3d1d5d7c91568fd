#pragma once

#include <optional>

#include "tools/document/read_fields.h"

namespace parlance::document {

inline constexpr std::string_view kSchema = "parlance.program/1";

/// The one way in which the rest of a program bears on how a piece of it is parsed: NODE_OF and NODE_COUNT are
/// functions unless it has variables of those names.
struct Surroundings {
  std::vector<std::string_view> variables;
};

/// Some text, parsed.
class Piece {
 public:
  explicit Piece(std::string_view text, const Surroundings& surroundings = {});

  struct Mistake {
    std::string message;
    source::Span span;
  };

  /// The first syntax error. If there is one, nothing else may be asked.
  [[nodiscard]] const std::optional<Mistake>& error() const { return error_; }

  /// As a part of a file: it has no `opening`.
  [[nodiscard]] Json document() const;

  [[nodiscard]] std::string laid_out() const;

 private:
  std::size_t preamble_declarations_;  ///< which stand for the surroundings
  source::SourceFile file_;
  std::optional<syntax::Program> program_;
  std::optional<Mistake> error_;
};

}  // namespace parlance::document
