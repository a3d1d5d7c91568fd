#pragma once

// What to say of the names that a program declares.

#include "tools/language/draft.h"

namespace parlance::language {

struct Description {
  std::string title;
  std::string text;
};

[[nodiscard]] Description describe(const analysis::Variable& variable, const Draft& draft,
                                   const source::SourceFile& file);

/// "shift(distance, size)"
[[nodiscard]] std::string signature_of(const syntax::Pattern& pattern, const source::SourceFile& file);

[[nodiscard]] Description describe(const syntax::Pattern& pattern, const source::SourceFile& file);

}  // namespace parlance::language
