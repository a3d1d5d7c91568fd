#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "runtime/values/kinds.h"

namespace parlance::logtools {

/// How often --simplify was given. Each level also does what those before it do.
enum class Simplify : std::uint8_t { kNot, kDropShared, kDropUnique, kRound, kCountRanks };

/// Folds logs into one. A line that recurs is seldom kept twice, so memory goes to what differs.
class Merger {
 public:
  explicit Merger(Simplify simplify) : simplify_(simplify) {}

  /// Every line of the text ends in a newline.
  void add(Int processor, std::string_view text);

  [[nodiscard]] std::string merge() &&;

 private:
  using LineId = std::uint32_t;

  struct Cursor {
    Int processor = 0;
    std::vector<LineId> lines;
    std::size_t at = 0;
  };
  using Cursors = std::vector<Cursor*>;

  LineId intern(std::string_view line);
  [[nodiscard]] std::string_view current(const Cursor* cursor) const { return lines_[cursor->lines[cursor->at]]; }
  [[nodiscard]] bool is_waiting(const Cursor* cursor) const;
  void merge_stretch(Cursors moving);
  void take(const Cursors& cursors);

  Simplify simplify_;
  std::deque<std::string> lines_;
  std::unordered_map<std::string_view, LineId> ids_;
  std::vector<Cursor> logs_;
  std::size_t rounded_ranks_ = 0;
  std::string output_;
};

}  // namespace parlance::logtools
