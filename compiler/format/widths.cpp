#include "compiler/format/widths.h"

#include <algorithm>

#include "compiler/source/utf8.h"

namespace parlance::format {

int width_of(std::string_view text) { return static_cast<int>(std::ranges::count_if(text, source::starts_character)); }

int width_of(const Word& word) {
  const std::size_t line_end = word.text.find('\n');
  const int last_line = line_end == std::string_view::npos ? 0 : width_of(word.text.substr(word.text.rfind('\n') + 1));
  return (word.follows_hyphen ? 1 : 0) + width_of(word.text.substr(0, line_end)) + last_line;
}

Widths::Widths(const Outline& outline) : outline_(outline) {
  int end = 0;
  for (WordIndex word = 0; word < outline.words().size(); ++word) {
    end += (outline.gaps()[word].has_blank ? 1 : 0) + width_of(outline.words()[word]);
    ends_.push_back(end);
  }
  look_ahead();
  measure_parts();
}

bool Widths::must_start_line(WordIndex word) const {
  const std::optional<Line>& line = outline_.gaps()[word].line;
  return (line && !line->only_after_comment) || !outline_.words()[word].comments.empty();
}

int Widths::whole(GroupIndex group) const { return between(outline_.groups()[group].words.first, reach_of(group)); }

bool Widths::holds_comment(GroupIndex group) const {
  const Stretch words = outline_.groups()[group].words;
  return ahead_[words.first].line < words.end;
}

int Widths::between(WordIndex first, WordIndex end) const {
  const int start = (first == 0 ? 0 : ends_[first - 1]) + (outline_.gaps()[first].has_blank ? 1 : 0);
  return ends_[std::min(end, ahead_[first].line) - 1] - start;
}

WordIndex Widths::reach_of(GroupIndex group) const {
  return ahead_[outline_.groups()[group].words.end - 1].chosen_break;
}

void Widths::look_ahead() {
  const auto size = static_cast<WordIndex>(ends_.size());
  ahead_.resize(size);
  Ahead ahead{size, size, size};
  for (WordIndex word = size; word-- > 0;) {
    ahead_[word] = ahead;
    const Gap& gap = outline_.gaps()[word];
    ahead.line = must_start_line(word) ? word : ahead.line;
    ahead.chosen_break = gap.is_chosen() ? word : ahead.chosen_break;
    ahead.any_break = gap.kind != Break::kNever ? word : ahead.any_break;
  }
}

void Widths::measure_parts() {
  const auto groups = static_cast<GroupIndex>(outline_.groups().size());
  std::vector<WordIndex> part_ends(groups);
  for (GroupIndex group = 0; group < groups; ++group) {
    part_ends[group] = reach_of(group);
  }
  parts_.resize(ends_.size());
  widest_parts_.resize(groups);
  for (auto word = static_cast<WordIndex>(ends_.size()); word-- > 0;) {
    if (const Gap& gap = outline_.gaps()[word]; gap.is_chosen()) {
      parts_[word] = between(word, part_ends[gap.group]);
      part_ends[gap.group] = word;
      widest_parts_[gap.group] = std::max(widest_parts_[gap.group], parts_[word]);
    }
  }
  for (GroupIndex group = 0; group < groups; ++group) {
    const int first_part = between(outline_.groups()[group].words.first, part_ends[group]);
    widest_parts_[group] = std::max(widest_parts_[group], first_part);
  }
}

}  // namespace parlance::format
