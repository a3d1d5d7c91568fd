#pragma once

// coNCePTuaL's statistics, under its names and in its order.

#include <string>
#include <variant>
#include <vector>

#include "backends/stats/tally.h"

namespace parlance::stats {

struct Line {
  std::string key;
  std::variant<std::string, Count, Int> value;
};

struct Category {
  std::string name;
  std::vector<Line> lines;
};

struct Execution {
  Int seed = 0;
  std::string command_line;
  std::string timestamp;
};

enum class Lists : std::uint8_t { kWithRanges, kExpanded };

/// All of them, also those that have no lines in this run.
[[nodiscard]] std::vector<Category> categories_of(const Tally& tally, const Execution& execution, Lists lists);

/// Drops each category and each key of exactly this name. Returns whether there was one.
bool exclude(std::vector<Category>& categories, const std::string& name);

}  // namespace parlance::stats
