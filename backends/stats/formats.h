#pragma once

#include <span>
#include <string>

#include "backends/stats/categories.h"

namespace parlance::stats {

struct Format {
  enum class Style : std::uint8_t { kText, kExcel, kSeparated };

  Style style = Style::kText;
  std::string separator;
};

/// The value of `--format`. Throws Error.
[[nodiscard]] Format parse_format(const std::string& text);

struct Formatted {
  std::string text;
  bool is_ambiguous = false;  ///< a field holds the user's separator
};

/// Leaves out the categories that have no lines.
[[nodiscard]] Formatted format_categories(std::span<const Category> categories, const Format& format);

}  // namespace parlance::stats
