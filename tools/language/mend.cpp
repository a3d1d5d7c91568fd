#include "tools/language/mend.h"

#include <algorithm>
#include <limits>

#include "compiler/source/spelling.h"

namespace parlance::language {
namespace {

using enum syntax::TokenType;
using syntax::Prefix;
using syntax::TokenType;

/// Text with more faults than this is hardly a program, and the rest of it is left out.
constexpr int kMostRepairs = 200;

constexpr std::size_t kMostDropped = 2;
constexpr std::size_t kMostAdded = 24;

/// A repair is judged by how many of the tokens after it then fit.
constexpr int kLookahead = 5;
constexpr int kCostOfMisfit = 3;

/// Braces and what separates statements decide the scopes, so they are the last to be touched.
bool is_structure(TokenType type) {
  return type == kOpenBrace || type == kCloseBrace || type == kThen || type == kOtherwise || type == kPeriod;
}

int cost_of_dropping(TokenType type) { return is_structure(type) ? 12 : 3; }

/// An empty pair of braces only stands in for a statement.
int cost_of_adding(TokenType type, const std::vector<TokenType>& added) {
  return type == kCloseBrace && (added.empty() || added.back() != kOpenBrace) ? 13 : 1;
}

bool takes(Prefix& prefix, TokenType type) { return prefix.take(type) != Prefix::Step::kRefused; }

class Mender {
 public:
  Mender(const Tokens& tokens, const source::SourceFile& file) : tokens_(tokens), file_(file) {}

  Mended run() && {
    for (int repairs = 0; tokens_[next_].type != kEnd && repairs < kMostRepairs;) {
      if (is_gap(next_)) {
        pass_gap();
      } else if (keep({.type = reading(prefix_, next_), .span = tokens_[next_].span})) {
        ++next_;
      } else {
        apply(best_repair());
        ++repairs;
      }
    }
    while (prefix_.closer() && add(*prefix_.closer())) {
    }
    result_.tokens.push_back(tokens_.back());
    return std::move(result_);
  }

 private:
  struct Repair {
    std::vector<TokenType> added;
    std::size_t dropped = 1;
    int cost = std::numeric_limits<int>::max();
  };

  [[nodiscard]] bool is_gap(std::size_t index) const {
    return tokens_[index].type == kName && tokens_[index].span.begin == tokens_[index].span.end;
  }

  [[nodiscard]] bool is_limit(std::size_t index) const { return tokens_[index].type == kEnd || is_gap(index); }

  /// Whether the gap comes after a whole operand, and before the end of the parenthesis at `index`.
  [[nodiscard]] bool may_compare_at_gap(std::size_t index) const {
    constexpr std::size_t kFarthest = 64;
    std::size_t at = index + 1;
    for (int depth = 1; !is_limit(at); ++at) {
      const TokenType type = tokens_[at].type;
      depth += type == kOpenParen || type == kOpenCondition ? 1 : type == kCloseParen ? -1 : 0;
      if (depth == 0 || at - index > kFarthest) {
        return false;
      }
    }
    return is_gap(at) && syntax::TokenSet{kName, kNumber, kCloseParen}.contains(tokens_[at - 1].type);
  }

  /// Unreserved words and the parentheses of conditions are told by what follows, which may not have been typed yet.
  [[nodiscard]] TokenType reading(const Prefix& prefix, std::size_t index) const {
    const TokenType type = tokens_[index].type;
    if (type == kOpenParen && may_compare_at_gap(index) && prefix.expected().contains(kOpenCondition)) {
      return kOpenCondition;
    }
    const auto word =
        type == kName ? syntax::unreserved_spelled(source::to_lower(file_.text(tokens_[index].span))) : std::nullopt;
    if (!word || syntax::is_function(*word) || Prefix(prefix).take(*word) == Prefix::Step::kRefused) {
      return type;
    }
    Prefix as_name = prefix;
    return !is_gap(index + 1) && takes(as_name, kName) &&
                   (tokens_[index + 1].type == kEnd || takes(as_name, tokens_[index + 1].type))
               ? kName
               : *word;
  }

  bool keep(const syntax::Token& token) {
    const Prefix::Step step = prefix_.take(token.type);
    if (step == Prefix::Step::kBeginsDeclaration || step == Prefix::Step::kBeginsSentence) {
      result_.pieces.push_back({result_.tokens.size(), step == Prefix::Step::kBeginsDeclaration});
    }
    if (step != Prefix::Step::kRefused) {
      result_.tokens.push_back(token);
    }
    return step != Prefix::Step::kRefused;
  }

  bool add(TokenType type) {
    const std::uint32_t at = result_.tokens.empty() ? 0 : result_.tokens.back().span.end;
    return keep({.type = type, .span = {at, at}});
  }

  void pass_gap() {
    result_.before_gap = prefix_;
    result_.tokens_before_gap = result_.tokens.size();
    if (Prefix trial = prefix_; trial.take(kName) == Prefix::Step::kGoesOn) {
      keep(tokens_[next_]);
    }
    ++next_;
  }

  /// The keyword that the name at `next_` is a mistyping of.
  [[nodiscard]] std::optional<TokenType> intended_word() const {
    const syntax::TokenSet expected = prefix_.expected();
    std::vector<std::string_view> words;
    for (const syntax::Spelling& spelling : syntax::all_spellings()) {
      if (expected.contains(spelling.type)) {
        words.push_back(spelling.text);
      }
    }
    const auto word = source::closest(source::to_lower(file_.text(tokens_[next_].span)), words);
    return word ? std::optional(std::ranges::find(syntax::all_spellings(), *word, &syntax::Spelling::text)->type)
                : std::nullopt;
  }

  /// `prefix` has taken what `repair` adds.
  void consider(Prefix prefix, Repair repair, Repair& best) const {
    int fitting = 0;
    for (std::size_t at = next_ + repair.dropped; fitting < kLookahead; ++at, ++fitting) {
      if (is_limit(at)) {
        fitting = kLookahead - 1;
      } else if (!takes(prefix, reading(prefix, at))) {
        break;
      }
    }
    repair.cost += (kLookahead - fitting) * kCostOfMisfit;
    if ((fitting > 0 || repair.dropped > 0) && repair.cost < best.cost) {
      best = std::move(repair);
    }
  }

  /// Tries dropping a few tokens, and adding some of those that would finish the sentence, with or without a THEN.
  [[nodiscard]] Repair best_repair() const {
    Repair best;
    if (const auto word = tokens_[next_].type == kName ? intended_word() : std::nullopt) {
      Prefix corrected = prefix_;
      corrected.take(*word);
      consider(corrected, {{*word}, 1, 0}, best);
    }
    Prefix prefix = prefix_;
    for (Repair repair{.dropped = 0, .cost = 0}; repair.added.size() <= kMostAdded && repair.cost < best.cost;) {
      Repair dropping = repair;
      consider(prefix, dropping, best);
      while (dropping.dropped < kMostDropped && !is_limit(next_ + dropping.dropped)) {
        dropping.cost += cost_of_dropping(tokens_[next_ + dropping.dropped++].type);
        consider(prefix, dropping, best);
      }
      if (Prefix joined = prefix; takes(joined, kThen)) {
        Repair joining = repair;
        joining.cost += cost_of_adding(kThen, joining.added);
        joining.added.push_back(kThen);
        consider(joined, joining, best);
      }
      const auto closer = prefix.closer();
      if (!closer || !takes(prefix, *closer)) {
        break;
      }
      repair.cost += cost_of_adding(*closer, repair.added);
      repair.added.push_back(*closer);
    }
    return best;
  }

  void apply(const Repair& repair) {
    for (const TokenType type : repair.added) {
      add(type);
    }
    next_ += repair.dropped;
  }

  const Tokens& tokens_;
  const source::SourceFile& file_;
  std::size_t next_ = 0;
  Prefix prefix_;
  Mended result_;
};

}  // namespace

Mended mend(const Tokens& tokens, const source::SourceFile& file) { return Mender(tokens, file).run(); }

}  // namespace parlance::language
