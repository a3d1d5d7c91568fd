#pragma once

#include <vector>

#include "compiler/format/outline.h"

namespace parlance::format {

/// In characters.
[[nodiscard]] int width_of(std::string_view text);

/// With its hyphen. Of a string that spans lines, only the first and the last count.
[[nodiscard]] int width_of(const Word& word);

/// How much room pieces of an outline need on one line. Each measure runs on to the next place where a line may end,
/// so that a THEN after a statement counts, and stops where one must.
class Widths {
 public:
  explicit Widths(const Outline& outline);

  [[nodiscard]] bool must_start_line(WordIndex word) const;

  [[nodiscard]] int unbreakable_from(WordIndex word) const { return between(word, ahead_[word].any_break); }

  /// From a chosen break to the next of its group.
  [[nodiscard]] int part_from(WordIndex word) const { return parts_[word]; }

  [[nodiscard]] int whole(GroupIndex group) const;
  [[nodiscard]] int widest_part(GroupIndex group) const { return widest_parts_[group]; }
  [[nodiscard]] bool holds_comment(GroupIndex group) const;

 private:
  /// The nearest later words of each kind.
  struct Ahead {
    WordIndex line = 0;
    WordIndex chosen_break = 0;
    WordIndex any_break = 0;
  };

  [[nodiscard]] int between(WordIndex first, WordIndex end) const;
  [[nodiscard]] WordIndex reach_of(GroupIndex group) const;
  void look_ahead();
  void measure_parts();

  const Outline& outline_;
  std::vector<int> ends_;  ///< where each word would end if all stood on one line
  std::vector<Ahead> ahead_;
  std::vector<int> parts_;
  std::vector<int> widest_parts_;
};

}  // namespace parlance::format
