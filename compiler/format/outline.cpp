#include "compiler/format/outline.h"

#include <algorithm>
#include <utility>

namespace parlance::format {
namespace {

using enum syntax::TokenType;
using syntax::TokenType;

bool is_sign(TokenType type) { return type == kPositive || type == kNegative; }

bool opens(TokenType type) {
  return type == kOpenParen || type == kOpenCondition || type == kOpenBracket || type == kOpenBrace;
}

bool closes(TokenType type) { return type == kCloseParen || type == kCloseBracket || type == kCloseBrace; }

/// As in `4-byte` and `page-aligned`, and unlike the hyphen that was meant as a minus in `outputs -abs(x)`.
bool is_compound(const Word& left, const Word& right, const Word& next) {
  const bool starts_value =
      right.type == kNot || right.type == kMy || (syntax::is_function(right.type) && next.type == kOpenParen);
  return right.follows_hyphen && !starts_value &&
         (left.type == kNumber || left.type == kName || left.type == kCloseParen || syntax::is_keyword(left.type));
}

}  // namespace

Outline::Outline(std::vector<Word> words) : words_(std::move(words)), gaps_(words_.size()) {
  for (WordIndex i = 1; i + 1 < words_.size(); ++i) {
    const TokenType before = type(i - 1);
    const TokenType now = type(i);
    if (now == kComma || now == kPeriod || now == kWrap) {
      join(i);
      end_line_with(i);
    } else if (opens(before) || closes(now) || (is_sign(before) && !is_sign(now)) ||
               is_compound(words_[i - 1], words_[i], words_[i + 1])) {
      join(i);
    }
  }
}

WordIndex Outline::word_from(std::uint32_t offset) const {
  return static_cast<WordIndex>(std::ranges::lower_bound(words_, offset, {}, &Word::offset) - words_.begin());
}

GroupIndex Outline::group(Stretch words, Shape shape) {
  groups_.push_back({words, shape});
  return static_cast<GroupIndex>(groups_.size() - 1);
}

void Outline::allow_break(WordIndex word, GroupIndex group, Break kind) {
  gaps_[word].kind = kind;
  gaps_[word].group = group;
}

void Outline::join(WordIndex word) {
  gaps_[word].has_blank = false;
  keep_on_line(word);
}

void Outline::end_line_with(WordIndex word) {
  gaps_[word].ends_line = true;
  keep_on_line(word);
}

void Outline::keep_spacing(Stretch words) {
  for (WordIndex i = words.first + 1; i < words.end; ++i) {
    gaps_[i].ends_line = false;
    gaps_[i].has_blank = true;
    if (words_[i].touches_previous) {
      join(i);
      gaps_[i].is_fixed = true;
    }
  }
}

void Outline::move_comments_past_line_enders() {
  for (WordIndex i = 1; i + 1 < words_.size(); ++i) {
    if (!gaps_[i].ends_line) {
      continue;
    }
    Word& next = words_[i + 1];
    std::vector<Comment> comments = std::exchange(words_[i].comments, {});
    bool blank_line = std::exchange(words_[i].follows_blank_line, false);
    for (Comment comment : next.comments) {
      comment.is_trailing = comment.is_trailing && comments.empty();
      if (!comment.is_trailing) {
        comment.follows_blank_line = std::exchange(blank_line, false) || comment.follows_blank_line;
      }
      comments.push_back(comment);
    }
    next.comments = std::move(comments);
    next.follows_blank_line = next.follows_blank_line || blank_line;
  }
}

}  // namespace parlance::format
