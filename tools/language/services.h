#pragma once

// What an editor asks about a program, whether or not it has errors. The studio and the language server both ask here.
// Offsets count bytes of the compilation's text. Nothing here reads a file or runs the program.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/ir/compile.h"

namespace parlance::language {

enum class Colour : std::uint8_t {
  kComment,
  kString,
  kNumber,
  kKeyword,
  kControl,
  kVerb,
  kUnit,
  kFunction,
  kVariable,
  kPredeclared,
  kOperator
};

/// "comment", "string", ...
[[nodiscard]] std::string_view name_of(Colour colour);

struct Coloured {
  source::Span span;
  Colour colour{};
};

/// In source order.
[[nodiscard]] std::vector<Coloured> colours(const ir::Compilation& compilation);

struct Completion {
  enum class Kind : std::uint8_t { kKeyword, kFunction, kVariable, kPattern, kSnippet };

  std::string label;
  Kind kind{};
  std::string detail;  ///< may be empty
  std::string insert;  ///< empty if it is the label; in a snippet, `${1:text}` is a field
};

/// "keyword", "function", ...
[[nodiscard]] std::string_view name_of(Completion::Kind kind);

struct Completions {
  std::uint32_t from = 0;  ///< where the word that they replace begins
  std::vector<Completion> items;
};

/// What may stand at `offset`, the likeliest kinds first. It is for the editor to filter them by what is typed.
[[nodiscard]] Completions complete(const ir::Compilation& compilation, std::uint32_t offset);

/// Plain text.
struct Hover {
  source::Span span;
  std::string title;
  std::string text;
};

[[nodiscard]] std::optional<Hover> hover(const ir::Compilation& compilation, std::uint32_t offset);

/// Where the name at `offset` is declared or bound.
[[nodiscard]] std::optional<source::Span> definition(const ir::Compilation& compilation, std::uint32_t offset);

/// A declaration with a name.
struct Symbol {
  enum class Kind : std::uint8_t { kParameter, kPattern };

  Kind kind{};
  source::Span name;
  source::Span whole;
  std::string detail;
};

[[nodiscard]] std::vector<Symbol> symbols(const ir::Compilation& compilation);

}  // namespace parlance::language
