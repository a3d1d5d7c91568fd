#include "tools/language/phrases.h"

#include <algorithm>

#include "compiler/source/spelling.h"
#include "tools/language/glossary.h"

namespace parlance::language {
namespace {

using enum syntax::TokenType;
using syntax::TokenType;
using Words = std::vector<TokenType>;

constexpr std::size_t kMostChoices = 4;
constexpr std::size_t kMostPhrases = 5;

/// The keywords that may come next; none if anything else may, or if there are more than `most`.
Words keywords_next(const syntax::Prefix& prefix, std::size_t most) {
  const syntax::TokenSet expected = prefix.expected();
  const Words words = expected.size() <= most ? words_among(expected) : Words();
  return words.size() == expected.size() ? words : Words();
}

Tokens as_tokens(TokenType previous, const Words& words) {
  Tokens tokens{{.type = previous}};
  for (const TokenType word : words) {
    tokens.push_back({.type = word});
  }
  return tokens;
}

/// Whether what comes next is a new decision for the writer, however little choice there is.
bool is_whole(TokenType previous, const Words& words, const syntax::Prefix& after) {
  const TokenType last = words.back();
  const std::optional<Found> found = look_up_phrase(as_tokens(previous, words), words.size());
  return (found && found->first < found->last) || last == kAligned || last == kMisaligned || last == kUnaligned ||
         (last != kAcross && after.expected().contains(kAll) && after.expected().contains(kTask));
}

void extend(TokenType previous, Words words, syntax::Prefix prefix, std::size_t most_choices,
            std::vector<Words>& phrases) {
  prefix.take(words.back());
  Words next = keywords_next(prefix, most_choices);
  if (!next.empty() && is_whole(previous, words, prefix)) {
    next.clear();
  }
  if (next.empty() || phrases.size() > kMostPhrases) {
    phrases.push_back(std::move(words));
    return;
  }
  for (const TokenType word : next) {
    Words longer = words;
    longer.push_back(word);
    extend(previous, std::move(longer), prefix, most_choices, phrases);
  }
}

/// Whether the tasks last named are several.
bool is_plural(std::span<const syntax::Token> before, const source::SourceFile& file) {
  const auto last = std::find_if(before.rbegin(), before.rend(), [](const auto& token) { return token.type == kTask; });
  return last != before.rend() && (source::to_lower(file.text(last->span)) == "tasks" ||
                                   (last != before.rbegin() && std::prev(last)->type == kGroup));
}

std::string_view other_spelling(TokenType type) {
  const auto spellings = syntax::all_spellings();
  return std::find_if(spellings.rbegin(), spellings.rend(), [&](const auto& each) { return each.type == type; })->text;
}

/// Of a verb, the usual spelling is the singular, and of a noun too.
bool takes_other_spelling(TokenType word, TokenType previous, bool has_plural_subject) {
  if (word == kTask) {
    return previous == kAll || previous == kOther || previous == kAcross;
  }
  return has_plural_subject && (syntax::starts_action(word) || word == kExecutes || word == kIts);
}

std::string form_of(const Words& words, TokenType previous) {
  const Tokens tokens = as_tokens(previous, words);
  std::optional<Found> longest;
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const std::optional<Found> found = look_up_phrase(tokens, i);
    if (found && (!longest || found->last - found->first > longest->last - longest->first)) {
      longest = found;
    }
  }
  if (!longest) {
    return {};
  }
  return std::string(syntax::is_size_unit(words.front()) ? longest->entry->meaning : longest->entry->form);
}

}  // namespace

std::vector<Completion> phrases_beginning(TokenType first, const syntax::Prefix& prefix,
                                          std::span<const syntax::Token> before, const source::SourceFile& file) {
  const TokenType last = before.empty() ? kEnd : before.back().type;
  std::vector<Words> phrases;
  extend(last, {first}, prefix, kMostChoices, phrases);
  if (phrases.size() > kMostPhrases) {
    phrases.clear();
    extend(last, {first}, prefix, 1, phrases);
  }
  const bool has_plural_subject = is_plural(before, file);
  std::vector<Completion> completions;
  for (const Words& words : phrases) {
    Completion completion{.kind = Completion::Kind::kKeyword, .detail = form_of(words, last)};
    for (std::size_t i = 0; i < words.size(); ++i) {
      // In a condition, IS is said of a value.
      const bool agrees = has_plural_subject && (words[i] != kIs || std::ranges::count(words, kAssigned) > 0);
      const TokenType previous = i == 0 ? last : words[i - 1];
      const bool is_all_buffers = words[i] == kBuffer && first == kAll;
      completion.label.append(i == 0 ? "" : " ")
          .append(is_all_buffers || takes_other_spelling(words[i], previous, agrees) ? other_spelling(words[i])
                                                                                     : syntax::spelling_of(words[i]));
    }
    completions.push_back(std::move(completion));
  }
  const bool has_both_numbers = first == kA || first == kTask || first == kMessage || syntax::is_size_unit(first);
  if (has_both_numbers && phrases.front().size() == 1 && completions.front().label != other_spelling(first)) {
    completions.push_back(completions.front());
    completions.back().label = other_spelling(first);
  }
  return completions;
}

}  // namespace parlance::language
