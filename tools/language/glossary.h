#pragma once

// What the language's own words mean, in short. docs/language.md is the full account.

#include <string>
#include <string_view>

#include "tools/language/tokens.h"

namespace parlance::language {

struct Entry {
  std::string_view phrases;  ///< the words that it explains; commas separate alternatives
  std::string_view form;
  std::string_view meaning;
};

struct Found {
  const Entry* entry = nullptr;
  std::size_t first = 0;
  std::size_t last = 0;
};

/// The longest phrase with an entry that includes the token at `index`.
[[nodiscard]] std::optional<Found> look_up_phrase(const Tokens& tokens, std::size_t index);

/// "tree_parent(task [, fan-out])"
[[nodiscard]] std::string signature_of(syntax::TokenType function);

/// These two are empty for what is no such thing.
[[nodiscard]] std::string_view meaning_of_function(syntax::TokenType function);
[[nodiscard]] std::string_view meaning_of_predeclared(std::string_view name);

}  // namespace parlance::language
