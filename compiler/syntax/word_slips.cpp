#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compiler/source/reporter.h"
#include "compiler/source/spelling.h"
#include "compiler/syntax/slips.h"

namespace parlance::syntax::slips {
namespace {

using enum TokenType;

/// What people write who know MPI or another language, and the keyword for it.
struct Synonyms {
  std::string_view words;  ///< each between blanks
  std::string_view keyword;
};

constexpr auto kSynonyms = std::to_array<Synonyms>({
    {" rank process processor proc node pe thread ", "task"},
    {" ranks processes processors procs nodes pes threads ", "tasks"},
    {" every each ", "all"},
    {" b ", "byte"},
    {" k kb kib kbyte kbytes kilobytes kibibyte kibibytes ", "kilobyte"},
    {" m mb mib mbyte mbytes megabytes mebibyte mebibytes ", "megabyte"},
    {" g gb gib gbyte gbytes gigabytes gibibyte gibibytes ", "gigabyte"},
    {" int ints ", "integers"},
    {" double doubles float floats ", "doublewords"},
    {" ns nsec nsecs nanos ", "nanoseconds"},
    {" us usec usecs micros ", "microseconds"},
    {" ms msec msecs millis ", "milliseconds"},
    {" s sec secs ", "seconds"},
    {" min mins ", "minutes"},
    {" h hr hrs ", "hours"},
    {" times iterations iteration iters reps rounds ", "repetitions"},
    {" msg msgs packet packets ", "message"},
    {" print prints println printf write writes display displays echo ", "outputs"},
    {" record records ", "logs"},
    {" barrier sync syncs ", "synchronizes"},
    {" broadcast broadcasts bcast ", "multicasts"},
    {" recv recvs ", "receives"},
    {" wait waits ", "awaits"},
    {" async nonblocking ", "asynchronously"},
    {" average avg ", "mean"},
    {" max ", "maximum"},
    {" min ", "minimum"},
    {" stddev ", "standard"},
    {" else ", "otherwise"},
    {" repeat loop ", "for"},
    {" modulo ", "mod"},
    {" where with ", "such"},
    {" in do ", "while"},
    {" do ", "then"},
});

TokenType type_spelled(std::string_view word) {
  const std::optional<TokenType> keyword = keyword_spelled(word);
  return keyword ? *keyword : *unreserved_spelled(word);
}

std::string word_at(const Mistake& mistake, int position) { return source::to_lower(mistake.text(position)); }

std::optional<std::string_view> synonym_of(std::string_view word, const TokenSet& wanted) {
  const std::string padded = fmt::format(" {} ", word);
  const auto* found = std::ranges::find_if(kSynonyms, [&](const Synonyms& each) {
    return each.words.find(padded) != std::string_view::npos && wanted.contains(type_spelled(each.keyword));
  });
  return found == kSynonyms.end() ? std::nullopt : std::optional(found->keyword);
}

/// The spelling of the wanted keyword that `word` stands for.
std::optional<std::string_view> keyword_meant(std::string_view word, const TokenSet& wanted) {
  if (const auto synonym = synonym_of(word, wanted)) {
    return synonym;
  }
  std::vector<std::string_view> candidates;
  for (const Spelling& spelling : all_spellings()) {
    if ((is_keyword(spelling.type) || is_unreserved(spelling.type)) && wanted.contains(spelling.type) &&
        spelling.text != word) {
      candidates.push_back(spelling.text);
    }
  }
  return source::closest(word, candidates);
}

TokenSet all_that(bool (*is_member)(TokenType)) {
  TokenSet set;
  for (const Spelling& spelling : all_spellings()) {
    if (is_member(spelling.type)) {
      set.insert(spelling.type);
    }
  }
  return set;
}

/// Whether the name is declared somewhere, and so no misspelling.
bool is_variable(const Mistake& mistake, int position) {
  const std::string word = word_at(mistake, position);
  const std::vector<Token>& tokens = mistake.tokens();
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    const TokenType next = tokens[i + 1].type;
    const bool is_declared =
        next == kBe || next == kSuch || next == kIn || (next == kIs && tokens[i + 2].type == kString) ||
        (i > 1 && tokens[i - 2].type == kAll && tokens[i - 1].type == kTask && starts_action(next));
    if (is_declared && tokens[i].type == kName && source::to_lower(mistake.file().text(tokens[i].span)) == word) {
      return true;
    }
  }
  return false;
}

/// The unit of size at `position`, however it is spelled.
std::optional<std::string_view> unit_at(const Mistake& mistake, int position) {
  if (is_size_unit(mistake.type(position))) {
    return spelling_of(mistake.type(position));
  }
  if (mistake.type(position) != kName || is_variable(mistake, position)) {
    return std::nullopt;
  }
  const auto unit = synonym_of(word_at(mistake, position), all_that(is_size_unit));
  return unit ? std::optional(spelling_of(*keyword_spelled(*unit))) : std::nullopt;
}

/// The value that stands between a message's verb and `position`.
std::string count_before(const Mistake& mistake, int position) {
  int first = position;
  while (first > mistake.first() && !starts_action(mistake.type(first - 1))) {
    --first;
  }
  return source::abbreviate(mistake.file().text({mistake.span(first).begin, mistake.span(position - 1).end}));
}

}  // namespace

Slip word_glued_to_number(const Mistake& mistake) {
  for (const int position : {0, -1}) {
    if (mistake.type(position) != kName || mistake.type(position - 1) != kNumber ||
        mistake.span(position - 1).end != mistake.span(position).begin) {
      continue;
    }
    const Span whole{mistake.span(position - 1).begin, mistake.span(position).end};
    const std::string_view text = mistake.file().text(whole);
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    const std::string word = source::to_lower(text.substr(digits.size()));
    if (digits == "0" && word.starts_with('x')) {
      return Explanation{.kind = &source::kBadNumber,
                         .span = whole,
                         .message = fmt::format("'{}' is not a decimal number", source::abbreviate(text)),
                         .fix = "write it in decimal"};
    }
    auto keyword = synonym_of(word, mistake.expected(position));
    keyword = keyword ? keyword : keyword_spelled(word) ? word : synonym_of(word, all_that(is_keyword));
    if (keyword && digits != mistake.text(position - 1)) {
      return Explanation{
          .kind = &source::kBadNumber,
          .span = whole,
          .message = fmt::format("'{}' is read as the number {} and the name {}", source::abbreviate(text),
                                 mistake.describe(position - 1), mistake.describe(position)),
          .fix = fmt::format("write '{} {}'", source::abbreviate(digits), *keyword)};
    }
  }
  return std::nullopt;
}

Slip incomplete_message(const Mistake& mistake) {
  for (const int position : {-1, 0}) {
    // UNIQUE can come only straight after the count, so the number before this unit was taken for the count.
    const auto unit = mistake.expects(kUnique, position) && mistake.expects(kMessage, position)
                          ? unit_at(mistake, position)
                          : std::nullopt;
    if (!unit || mistake.type(position - 1) == kAs) {
      continue;
    }
    if (mistake.type(position - 1) == kA) {
      return Explanation{.kind = &source::kIncompleteMessage,
                         .span = mistake.span(position),
                         .message = fmt::format("{} needs a number before it", mistake.describe(position)),
                         .fix = fmt::format("write 'a 1 {} message'", *unit)};
    }
    const std::string size = count_before(mistake, position);
    return Explanation{
        .kind = &source::kIncompleteMessage,
        .span = {mistake.span(position - 1).begin, mistake.span(position).end},
        .message = fmt::format(
            "{}a message is written as a count, a size and the word 'message'",
            mistake.type(position) == kName ? fmt::format("{} is not a unit, and ", mistake.describe(position)) : ""),
        .fix = fmt::format("write '{0} {1} {2} message', or for several '10 {1} {2} messages'",
                           size.starts_with('8') ? "an" : "a", size, *unit)};
  }
  if (mistake.expects(kMessage) && is_size_unit(mistake.type(-1)) &&
      (mistake.type() == kTo || mistake.type() == kFrom || mistake.type() == kWith)) {
    return Explanation{.kind = &source::kIncompleteMessage,
                       .span = mistake.span(),
                       .message = "the word 'message' is missing after the size",
                       .fix = fmt::format("write '{} message {}'", spelling_of(mistake.type(-1)), mistake.text()),
                       .repair = Repair{mistake.index(), kMessage, false}};
  }
  if (mistake.type() == kMessage && (mistake.expects(kA) || mistake.expects(kKilobyte))) {
    return Explanation{
        .kind = &source::kIncompleteMessage,
        .span = mistake.span(),
        .message = fmt::format("{} is missing before {}", mistake.expects(kA) ? "the count" : "the unit of the size",
                               mistake.describe()),
        .fix = "write something like 'a 64 byte message' or '10 4 kilobyte messages'"};
  }
  return std::nullopt;
}

Slip unknown_function(const Mistake& mistake) {
  if (mistake.type() == kLogs && mistake.type(1) == kOpenParen && mistake.expects(kLog10)) {
    return Explanation{.kind = &source::kUnknownWord,
                       .span = mistake.span(),
                       .message = fmt::format("there is no function called {}", mistake.describe()),
                       .fix = "write 'log10'",
                       .repair = Repair{mistake.index(), kLog10}};
  }
  if (mistake.type(-1) != kName || !mistake.expects(kSqrt, -1) ||
      (mistake.type() != kOpenParen && mistake.type() != kOpenCondition)) {
    return std::nullopt;
  }
  const std::string word = word_at(mistake, -1);
  Explanation explanation{.kind = &source::kUnknownWord,
                          .span = mistake.span(-1),
                          .message = fmt::format("there is no function called {}", mistake.describe(-1))};
  if (word == "node_of" || word == "node_count") {
    explanation.message =
        fmt::format("{} is not the function here, since the program has a variable of that name", mistake.describe(-1));
    explanation.fix = "give the variable another name";
  } else if (is_variable(mistake, -1)) {
    explanation.fix = "to multiply, write '*'";
  } else if (word == "pow") {
    explanation.fix = "write 'x ** y'";
  } else if (word == "log2") {
    explanation.fix = "write 'bits(x) - 1' for the whole part of the binary logarithm";
  } else if (const auto meant = word == "ceil"   ? "ceiling"
                                : word == "rand" ? "random_uniform"
                                                 : keyword_meant(word, all_that(is_function))) {
    explanation.fix = fmt::format("write '{}'", *meant);
    explanation.repair = Repair{mistake.index(-1), type_spelled(*meant)};
  }
  return explanation;
}

Slip wrong_word(const Mistake& mistake) {
  if (mistake.type() == kName && word_at(mistake, 0) == "foreach") {
    return Explanation{.kind = &source::kUnknownWord,
                       .span = mistake.span(),
                       .message = fmt::format("{} is not a word of the language", mistake.describe()),
                       .fix = "write 'for each'"};
  }
  for (const int position : {0, -1}) {
    TokenSet wanted = mistake.expected(position);
    // The grammar has not tried these yet.
    if (position == mistake.first()) {
      wanted.insert(kRequire);
    } else if (mistake.type(position - 2) == kTask && mistake.type(position - 1) == kName &&
               mistake.type(position + 1) != kVerification) {
      wanted.insert(kSuch);
    } else if (wanted.contains(kThen)) {
      wanted.insert(kOtherwise);
    }
    // A function needs its parenthesis, and with one this would have been an unknown function.
    for (const Spelling& spelling : all_spellings()) {
      if (is_function(spelling.type) && !(spelling.type == kBit && wanted.contains(kKilobyte))) {
        wanted.erase(spelling.type);
      }
    }
    const bool is_name = mistake.type(position) == kName;
    std::optional<std::string_view> meant;
    if (is_name && position >= mistake.first() && !is_variable(mistake, position)) {
      meant = keyword_meant(word_at(mistake, position), wanted);
    } else if (is_keyword(mistake.type(position)) && (position == 0 || is_function(mistake.type(position)))) {
      meant = mistake.type(position) == kThan && wanted.contains(kThen)
                  ? "then"
                  : synonym_of(word_at(mistake, position), wanted);
    }
    if (meant) {
      return Explanation{
          .kind = &source::kUnknownWord,
          .span = mistake.span(position),
          .message = fmt::format("{} is not {}", mistake.describe(position),
                                 is_name ? "a word of the language" : "the word to use here"),
          .fix = fmt::format("write '{}'", *meant == "such" && mistake.type(position + 1) != kThat ? "such that"
                                           : *meant == "standard" ? "standard deviation"
                                                                  : *meant),
          .repair = Repair{mistake.index(position), type_spelled(*meant)}};
    }
  }
  return std::nullopt;
}

Slip keyword_as_variable(const Mistake& mistake) {
  const TokenSet joins_phrases{kThen, kTo, kAnd, kAs, kWhile, kWith, kFrom, kIn, kBe, kSuch, kOtherwise, kIs, kOf};
  const TokenSet follows_value{kThen, kPeriod, kEnd, kAnd, kAs, kComma, kCloseParen, kCloseBrace, kNegative, kPositive};
  for (const int position : {0, -1}) {
    const TokenType type = mistake.type(position);
    const TokenType next = mistake.type(position + 1);
    if (!is_keyword(type) || !mistake.expects(kName, position)) {
      continue;
    }
    const bool is_declared = next == kBe || next == kIn || next == kSuch ||
                             (next == kIs && mistake.type(position + 2) == kString) ||
                             (position == 0 && mistake.type(-1) == kTask && starts_action(next));
    const bool is_used = position == 0 && !joins_phrases.contains(type) && !starts_action(type) &&
                         (follows_value.contains(next) || is_arithmetic(next) || is_comparison(next));
    if (is_declared || is_used) {
      const std::string word = word_at(mistake, position);
      return Explanation{
          .kind = &source::kReservedWord,
          .span = mistake.span(position),
          .message = fmt::format("{} is a reserved word, so it cannot name a variable", mistake.describe(position)),
          .fix = !is_declared && (type == kTimes || type == kMicroseconds)
                     ? "write 'elapsed_usecs' for the time since the counters were reset"
                     : fmt::format("choose another name, such as '{}_1'", word),
          .misused_keyword = is_declared ? std::optional(type) : std::nullopt};
    }
  }
  return std::nullopt;
}

}  // namespace parlance::syntax::slips
