#include "compiler/format/printer.h"

#include <algorithm>
#include <numeric>

#include "compiler/format/widths.h"

namespace parlance::format {
namespace {

constexpr int kLineWidth = 120;

/// Deeper nesting is not indented further, so that the result stays in proportion to the program.
constexpr int kMostIndent = 72;

class Printer {
 public:
  explicit Printer(const Outline& outline) : outline_(outline), widths_(outline), order_(outline.groups().size()) {
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, [&](GroupIndex left, GroupIndex right) {
      const Stretch one = outline.groups()[left].words;
      const Stretch other = outline.groups()[right].words;
      return one.first != other.first ? one.first < other.first : one.end > other.end;
    });
    states_.resize(order_.size());
  }

  std::string run() && {
    auto next_group = order_.begin();
    for (WordIndex word = 0; word < outline_.words().size(); ++word) {
      while (!open_.empty() && outline_.groups()[open_.back()].words.end <= word) {
        open_.pop_back();
      }
      cross_gap(word);
      for (; next_group != order_.end() && outline_.groups()[*next_group].words.first == word; ++next_group) {
        open(*next_group);
      }
      write(outline_.words()[word]);
    }
    return std::move(text_);
  }

 private:
  struct GroupState {
    int indent = 0;  ///< of the lines that its breaks start
    bool is_broken = false;
  };

  [[nodiscard]] static bool fits(int column, int width) { return column + width <= kLineWidth; }

  [[nodiscard]] int continuation() const { return open_.empty() ? 0 : states_[open_.back()].indent; }

  void cross_gap(WordIndex word) {
    const Gap& gap = outline_.gaps()[word];
    const int indent = gap.line ? gap.line->indent : gap.is_chosen() ? states_[gap.group].indent : continuation();
    if (widths_.must_start_line(word)) {
      write_comments(outline_.words()[word], gap.line ? gap.line->place : Line::Place::kWithinStatement, indent);
      start_line(indent);
    } else if (wants_break(word, indent)) {
      start_line(indent);
    } else if (gap.has_blank) {
      ++blanks_;
      ++column_;
    }
  }

  [[nodiscard]] bool wants_break(WordIndex word, int indent) const {
    const Gap& gap = outline_.gaps()[word];
    const int here = column_ + (gap.has_blank ? 1 : 0);
    const auto helps = [&](int width) { return !fits(here, width) && fits(indent, width); };
    switch (gap.kind) {
      case Break::kNever: return false;
      case Break::kLastResort: return helps(widths_.unbreakable_from(word));
      case Break::kIfItHelps: return helps(widths_.part_from(word)) || helps(widths_.unbreakable_from(word));
      case Break::kIfNeeded: return !fits(here, widths_.part_from(word));
      case Break::kWithGroup: return states_[gap.group].is_broken;
    }
    return false;
  }

  void open(GroupIndex index) {
    const Group& group = outline_.groups()[index];
    const int steps = group.shape == Shape::kHeading ? 2 : 1;
    GroupState& state = states_[index];
    state.indent = std::min(std::max(margin_ + steps * kIndentStep, continuation()), kMostIndent);
    state.is_broken = widths_.holds_comment(index) || !fits(column_, widths_.whole(index));
    if (state.is_broken && (group.shape == Shape::kAligned || group.shape == Shape::kList)) {
      const bool hanging_gains_little = column_ <= state.indent + 2 * kIndentStep;
      const bool has_room =
          fits(column_, widths_.widest_part(index)) || (group.shape == Shape::kAligned && column_ <= kLineWidth / 3);
      if (column_ <= kMostIndent && (hanging_gains_little || has_room)) {
        state.indent = column_;
        margin_ = column_;
      } else if (group.shape == Shape::kList && !hanging_gains_little && !outline_.gaps()[group.words.first].is_fixed) {
        start_line(state.indent);
      }
    }
    open_.push_back(index);
  }

  void write_comments(const Word& word, Line::Place place, int indent) {
    using enum Line::Place;
    bool keeps_blank_line = place != kFirstInBody && place != kWithinStatement && !text_.empty();
    for (const Comment& comment : word.comments) {
      if (comment.is_trailing) {
        blanks_ = 2;
      } else {
        start_line(place == kEndOfBlock ? indent + kIndentStep : indent);
        text_.append(keeps_blank_line && comment.follows_blank_line ? "\n" : "");
        keeps_blank_line = place != kWithinStatement;
      }
      write(comment.text);
    }
    if (keeps_blank_line && word.follows_blank_line && place != kEndOfBlock && place != kEndOfFile) {
      text_ += "\n\n";
    }
  }

  void start_line(int indent) {
    if (!text_.empty() && text_.back() != '\n') {
      text_ += '\n';
    }
    blanks_ = column_ = margin_ = std::min(indent, kMostIndent);
  }

  void write(std::string_view text) {
    text_.append(static_cast<std::size_t>(blanks_), ' ').append(text);
    blanks_ = 0;
  }

  void write(const Word& word) {
    write(word.follows_hyphen ? "-" : "");
    write(word.text);
    const std::size_t line_end = word.text.rfind('\n');
    column_ = line_end == std::string_view::npos ? column_ + width_of(word) : width_of(word.text.substr(line_end + 1));
  }

  const Outline& outline_;
  Widths widths_;
  std::vector<GroupIndex> order_;
  std::vector<GroupState> states_;
  std::vector<GroupIndex> open_;
  std::string text_;
  int blanks_ = 0;  ///< owed to the next text, so that no line ends in one
  int column_ = 0;
  int margin_ = 0;  ///< what a group that starts on this line hangs from
};

}  // namespace

std::string print(const Outline& outline) { return Printer(outline).run(); }

}  // namespace parlance::format
