#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace parlance::support {

/// For the content of an HTML or XML element, not for an attribute. Control characters are the caller's to remove.
[[nodiscard]] std::string markup_text(std::string_view text);

/// Pads numbers on the right so that, set flush right, they line up at the first of `points` or else at their ends.
template <typename Cells>
void align_at(std::string_view points, Cells&& cells) {
  const auto tail_of = [&](const std::string& cell) {
    return cell.size() - std::min(cell.size(), cell.find_first_of(points));
  };
  std::size_t longest = 0;
  for (const std::string& cell : cells) {
    longest = std::max(longest, tail_of(cell));
  }
  for (std::string& cell : cells) {
    cell.append(longest - tail_of(cell), ' ');
  }
}

}  // namespace parlance::support
