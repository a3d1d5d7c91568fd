#pragma once

// What the syntax says about the layout, as notes on the words. Nothing here can add, drop or reorder a token.

#include <optional>
#include <vector>

#include "compiler/format/words.h"

namespace parlance::format {

inline constexpr int kIndentStep = 2;

using WordIndex = std::uint32_t;
using GroupIndex = std::uint32_t;

/// The words first..end-1.
struct Stretch {
  WordIndex first = 0;
  WordIndex end = 0;
};

/// How a group that is too long for its line goes on.
enum class Shape : std::uint8_t {
  kHanging,  ///< one step in from the line that it starts on
  kHeading,  ///< two steps in, to stand apart from the body below
  kAligned,  ///< under its first word if that leaves its parts room, and else hanging
  kList,     ///< under its first word if every part fits there, and else hanging with the first part too
};

/// A stretch that is broken only if it does not fit. Groups nest, and the outer ones are broken first.
struct Group {
  Stretch words;
  Shape shape = Shape::kHanging;
};

enum class Break : std::uint8_t {
  kLastResort,  ///< only to keep the next word within the line
  kNever,
  kIfItHelps,  ///< if the next part does not fit here, and does on a new line
  kIfNeeded,   ///< if the next part does not fit here
  kWithGroup,  ///< if the whole group does not fit
};

/// The start of a line in the structure of statements. Its place decides which blank lines stay.
struct Line {
  enum class Place : std::uint8_t { kFirstInBody, kBetweenSteps, kEndOfBlock, kEndOfFile, kWithinStatement };

  int indent = 0;
  Place place = Place::kBetweenSteps;
  bool only_after_comment = false;
};

/// What comes before a word.
struct Gap {
  bool has_blank = true;
  bool ends_line = false;  ///< the word stays with the one before it, even across comments
  bool is_fixed = false;   ///< not even a list that starts at the word may break here
  Break kind = Break::kLastResort;
  GroupIndex group = 0;  ///< of a break that is_chosen
  std::optional<Line> line;

  [[nodiscard]] bool is_chosen() const { return kind >= Break::kIfItHelps; }
};

class Outline {
 public:
  /// Starts with the spacing that brackets, commas, signs and hyphens have everywhere.
  explicit Outline(std::vector<Word> words);

  [[nodiscard]] const std::vector<Word>& words() const { return words_; }
  [[nodiscard]] const std::vector<Gap>& gaps() const { return gaps_; }
  [[nodiscard]] const std::vector<Group>& groups() const { return groups_; }

  [[nodiscard]] syntax::TokenType type(WordIndex word) const { return words_[word].type; }
  [[nodiscard]] WordIndex first_of(source::Span span) const { return word_from(span.begin); }
  [[nodiscard]] WordIndex after(source::Span span) const { return word_from(span.end); }
  [[nodiscard]] Stretch stretch(source::Span span) const { return {first_of(span), after(span)}; }

  /// Of two groups of the same words, the earlier is the outer.
  GroupIndex group(Stretch words, Shape shape);

  // Each of these speaks of the gap before `word`.
  void allow_break(WordIndex word, GroupIndex group, Break kind = Break::kIfNeeded);
  void start_line(WordIndex word, Line line) { gaps_[word].line = line; }
  void join(WordIndex word);
  void keep_on_line(WordIndex word) { gaps_[word].kind = Break::kNever; }
  void end_line_with(WordIndex word);

  /// Undoes all choices of spacing inside the stretch: words touch there if the author had them touch.
  void keep_spacing(Stretch words);

  void move_comments_past_line_enders();

 private:
  [[nodiscard]] WordIndex word_from(std::uint32_t offset) const;

  std::vector<Word> words_;
  std::vector<Gap> gaps_;
  std::vector<Group> groups_;
};

}  // namespace parlance::format
