#pragma once

#include <span>
#include <string_view>

namespace parlance::language {

struct Snippet {
  std::string_view label;
  std::string_view summary;
  std::string_view text;  ///< `${1:text}` is a field, and holds no brace
};

[[nodiscard]] std::span<const Snippet> statement_snippets();
[[nodiscard]] std::span<const Snippet> declaration_snippets();

}  // namespace parlance::language
