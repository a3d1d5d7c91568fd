#include "compiler/syntax/parse.h"

#include <fmt/core.h>

#include <tuple>
#include <utility>

#include "compiler/source/spelling.h"
#include "compiler/syntax/disambiguate.h"
#include "compiler/syntax/explain.h"
#include "compiler/syntax/lexer.h"

namespace parlance::syntax {
namespace {

using enum TokenType;

/// A repaired sentence is parsed again from its start, which is not worth the wait for a huge one.
constexpr std::size_t kMostTokensToParseAgain = 100'000;

/// The rule `program`, and recovery from errors. Where an explanation comes with a repair, the sentence is parsed again
/// with it. Otherwise parsing goes on from the next statement, and knows nothing of what encloses it.
class ProgramParser {
 public:
  ProgramParser(std::vector<Token> tokens, source::Reporter& reporter, Prediction prediction)
      : tokens_(std::move(tokens)),
        reporter_(reporter),
        recognizer_(reporter.file(), tokens_, prediction),
        is_checkable_(!reporter.has_errors()) {}

  std::optional<Program> run() && {
    while (type(next_) != kEnd && !reporter_.is_full()) {
      if (starts_declaration(next_)) {
        parse_declaration();
      } else {
        parse_sentence();
      }
    }
    if (!reporter_.has_errors()) {
      warn_of_lost_signs();
    }
    return is_checkable_ ? std::optional(std::move(program_)) : std::nullopt;
  }

 private:
  [[nodiscard]] TokenType type(std::size_t index) const { return index < tokens_.size() ? tokens_[index].type : kEnd; }

  /// Includes a keyword in place of a parameter's name, which is best explained as a declaration.
  [[nodiscard]] bool starts_declaration(std::size_t index) const {
    return type(index) == kRequire || type(index) == kDefine || (type(index) == kThe && type(index + 1) == kBackend) ||
           (type(index + 1) == kIs &&
            (type(index) == kName || (is_keyword(type(index)) && type(index + 2) == kString)));
  }

  [[nodiscard]] bool can_follow_sentence(std::size_t index) const {
    return type(index) == kPeriod || type(index) == kEnd || starts_statement(type(index)) || starts_declaration(index);
  }

  /// Goes on after a piece that ends before `end`, and says whether it has a period.
  bool finish_at(std::size_t end) {
    const bool has_period = type(end) == kPeriod;
    next_ = has_period ? end + 1 : end;
    is_adrift_ = is_adrift_ && !has_period;
    return has_period;
  }

  void parse_declaration() {
    auto result = recognizer_.declaration(next_);
    auto* declaration = std::get_if<Declaration>(&result);
    if (declaration == nullptr || !can_follow_sentence(recognizer_.position())) {
      const bool is_repaired = recover(std::get_if<Recognizer::Failure>(&result));
      is_checkable_ = is_checkable_ && is_repaired;
      return;
    }
    if (!program_.sentences.empty()) {
      reporter_.report(source::kLateDeclaration, tokens_[next_].span, "a declaration cannot come after a statement")
          .fix("move it to the top of the program")
          .label(program_.sentences.front().span, "the first statement is here");
    }
    declaration->has_period = finish_at(recognizer_.position());
    program_.declarations.push_back(std::move(*declaration));
  }

  void parse_sentence() {
    auto result = recognizer_.sentence(next_);
    auto* sentence = std::get_if<Sentence>(&result);
    const std::size_t end = recognizer_.position();
    if (sentence != nullptr && is_adrift_ && (type(end) == kCloseBrace || type(end) == kOtherwise)) {
      resume_from(end);
    } else if (sentence == nullptr || !can_follow_sentence(end)) {
      // A name at the start of a sentence may be all that is left of a declaration.
      const bool may_declare = type(next_) == kName && program_.sentences.empty();
      const bool is_repaired = recover(std::get_if<Recognizer::Failure>(&result));
      is_checkable_ = is_checkable_ && (is_repaired || !may_declare);
    } else {
      const bool is_whole = !is_adrift_;
      sentence->has_period = finish_at(end);
      if (is_whole) {
        program_.sentences.push_back(std::move(*sentence));
      }
    }
  }

  /// `failure` is null if the piece at `next_` is whole but what follows it is wrong. Returns whether it was repaired.
  bool recover(const Recognizer::Failure* failure) {
    Stop stop{.index = recognizer_.position(), .expected = recognizer_.expected()};
    if (failure != nullptr && *failure == Recognizer::Failure::kTooDeep) {
      reporter_
          .report(source::kTooDeep, tokens_[stop.index].span,
                  fmt::format("this is nested more than {} levels deep", kMaxNesting))
          .fix("name inner parts with 'let', or put statements one after another with 'then'");
      next_ = tokens_.size() - 1;
      return false;
    }
    if (failure == nullptr) {
      stop.expected.insert(kPeriod);
    }
    if (!is_consequence(stop.index)) {
      if (stop.index > next_) {
        stop.expected_before = expected_in_place_of(stop.index - 1);
      }
      if (reporter_.has_errors() && stop.index - next_ < kMostTokensToParseAgain &&
          (mark_if_expected(stop.index, stop.expected) || mark_if_expected(stop.index - 1, stop.expected_before))) {
        return true;
      }
      const Explanation explanation = explain({reporter_.file(), tokens_, next_, stop});
      auto details = reporter_.report(*explanation.kind, explanation.span, explanation.message).fix(explanation.fix);
      if (explanation.label) {
        details.label(explanation.label->first, explanation.label->second);
      }
      if (explanation.misused_keyword) {
        misused_keywords_.insert(*explanation.misused_keyword);
      }
      if (explanation.repair && stop.index - next_ < kMostTokensToParseAgain) {
        apply(*explanation.repair);
        return true;
      }
    }
    resume_from(stop.index);
    return false;
  }

  /// An unreserved word is told by those before it, so it is still a name if one of them had to be repaired.
  bool mark_if_expected(std::size_t index, const TokenSet& expected) {
    if (type(index) != kName) {
      return false;
    }
    const auto word = unreserved_spelled(source::to_lower(reporter_.file().text(tokens_[index].span)));
    if (word && !is_function(*word) && !starts_statement(*word) && expected.contains(*word)) {
      tokens_[index].type = *word;
    }
    return type(index) != kName;
  }

  /// Found by parsing the piece at `next_` again, with that token spoilt.
  TokenSet expected_in_place_of(std::size_t index) {
    const bool is_declaration = starts_declaration(next_);
    const TokenType original = std::exchange(tokens_[index].type, kStray);
    if (is_declaration) {
      std::ignore = recognizer_.declaration(next_);
    } else {
      std::ignore = recognizer_.sentence(next_);
    }
    tokens_[index].type = original;
    return recognizer_.expected();
  }

  /// Whether an error here only shows that an earlier guess was wrong, or repeats an earlier message.
  [[nodiscard]] bool is_consequence(std::size_t index) const {
    const auto is_suspect = [&](const Token& token) {
      return token.is_reported || misused_keywords_.contains(token.type);
    };
    return is_suspect(tokens_[index]) || type(index + 1) == kStray || (index > next_ && is_suspect(tokens_[index - 1]));
  }

  void apply(const Repair& repair) {
    const auto place = tokens_.begin() + static_cast<std::ptrdiff_t>(repair.index);
    const Span span = repair.replaces ? place->span : Span{place->span.begin, place->span.begin};
    const Token token{.type = repair.type, .span = span, .is_reported = true};
    if (repair.replaces) {
      *place = token;
    } else {
      tokens_.insert(place, token);
    }
  }

  void resume_from(std::size_t index) {
    for (next_ = std::max(index, next_ + 1); type(next_) != kEnd; ++next_) {
      const TokenType before = type(next_ - 1);
      // A period that was itself the error may not be where the user's sentence ends.
      is_adrift_ = before != kPeriod || next_ <= index + 1;
      // A brace may open a range, and FOR and IF have other uses, but not after these.
      if (starts_statement(type(next_)) && (before == kThen || before == kPeriod || before == kWhile ||
                                            before == kRepetitions || before == kOtherwise)) {
        return;
      }
      if (starts_declaration(next_) && (type(next_ + 1) != kIs || type(next_ + 2) == kString)) {
        return;
      }
    }
  }

  void warn_of_lost_signs() {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      const Token& token = tokens_[i];
      if (token.follows_hyphen &&
          (token.type == kNot || token.type == kMy || (is_function(token.type) && type(i + 1) == kOpenParen))) {
        reporter_
            .report(source::kLostMinus, token.span,
                    fmt::format("the '-' before {} is read as a hyphen and ignored", reporter_.quote(token.span)))
            .fix(lost_minus_fix(token, reporter_.file()));
      }
    }
  }

  std::vector<Token> tokens_;
  source::Reporter& reporter_;
  Recognizer recognizer_;
  Program program_;
  std::size_t next_ = 0;
  TokenSet misused_keywords_;
  bool is_checkable_;
  bool is_adrift_ = false;  ///< parsing was resumed somewhere inside a sentence
};

}  // namespace

std::optional<Program> parse(source::Reporter& reporter, Prediction prediction) {
  std::vector<Token> tokens = tokenize(reporter);
  disambiguate(tokens, reporter.file());
  return ProgramParser(std::move(tokens), reporter, prediction).run();
}

}  // namespace parlance::syntax
