#include "compiler/source/spelling.h"

#include <algorithm>
#include <vector>

namespace parlance::source {
namespace {

/// The letters to insert, delete, replace or swap with a neighbour.
std::size_t distance(std::string_view from, std::string_view to) {
  std::vector<std::vector<std::size_t>> cost(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
  for (std::size_t i = 0; i <= from.size(); ++i) {
    for (std::size_t j = 0; j <= to.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] =
          std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost.back().back();
}

}  // namespace

std::string to_lower(std::string_view word) {
  std::string lower(word);
  std::ranges::transform(lower, lower.begin(), [](char letter) { return to_lower(letter); });
  return lower;
}

std::optional<std::string_view> closest(std::string_view word, std::span<const std::string_view> candidates) {
  constexpr std::size_t kLongestWord = 64;
  if (word.size() > kLongestWord) {
    return std::nullopt;
  }
  std::optional<std::string_view> best;
  // One slip in every three letters or so, which leaves very short words alone.
  std::size_t too_far = std::min<std::size_t>(word.size() / 3, 3) + 1;
  for (const std::string_view candidate : candidates) {
    if (candidate.size() >= word.size() + too_far || word.size() >= candidate.size() + too_far) {
      continue;
    }
    if (const std::size_t slips = distance(word, candidate); slips < too_far) {
      best = candidate;
      too_far = slips;
    }
  }
  return best;
}

}  // namespace parlance::source
