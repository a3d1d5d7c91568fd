#include "compiler/syntax/unreserved.h"

#include "compiler/source/spelling.h"

namespace parlance::syntax {
namespace {

using enum TokenType;

/// Most rules rest on one fact: in 1.5, only a count is followed straight away by another value.
class Marker {
 public:
  Marker(std::vector<Token>& tokens, const source::SourceFile& file) : tokens_(tokens), words_(tokens.size(), kEnd) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (tokens[i].type == kName) {
        words_[i] = unreserved_spelled(source::to_lower(file.text(tokens[i].span))).value_or(kEnd);
      }
    }
  }

  void run() {
    find_bound_functions();
    for (at_ = 0; at_ < tokens_.size(); ++at_) {
      if (word(0) != kEnd && !is_parameter() && is_meant(word(0))) {
        tokens_[at_].type = word(0);
      }
      follow_clause();
    }
  }

 private:
  enum class Clause : std::uint8_t { kOther, kSubject, kReduction, kFor, kGoal };

  [[nodiscard]] std::size_t index(int offset) const { return at_ + static_cast<std::size_t>(offset); }
  [[nodiscard]] TokenType type(int offset) const {
    return index(offset) < tokens_.size() ? tokens_[index(offset)].type : kEnd;
  }

  /// What the name there would be as a word; kEnd if nothing.
  [[nodiscard]] TokenType word(int offset) const {
    return index(offset) < words_.size() ? words_[index(offset)] : kEnd;
  }

  [[nodiscard]] bool is_parameter() const { return type(1) == kIs && type(2) == kString; }
  [[nodiscard]] bool follows_all_tasks() const { return type(-2) == kAll && type(-1) == kTask; }

  [[nodiscard]] bool follows_value() const {
    return type(-1) == kNumber || type(-1) == kName || type(-1) == kCloseParen ||
           (type(-2) == kMy && type(-1) == kTask);
  }

  [[nodiscard]] bool starts_definition() const {
    const bool has_reserved_name = is_keyword(type(2)) && !is_arithmetic(type(2)) && type(2) != kIf;
    return word(0) == kDefine && word(1) == kPattern &&
           (type(2) == kName || (has_reserved_name && type(3) == kOpenParen));
  }

  void find_bound_functions() {
    bool in_pattern_head = false;
    for (at_ = 0; at_ < tokens_.size(); ++at_) {
      in_pattern_head = starts_definition() || (in_pattern_head && type(0) != kCloseParen);
      if (is_parameter() || type(1) == kBe || type(1) == kSuch || (type(-1) == kEach && type(1) == kIn) ||
          follows_all_tasks() || (in_pattern_head && type(1) != kOpenParen)) {
        bound_.insert(word(0));
      }
    }
  }

  void follow_clause() {
    const TokenType now = type(0);
    const TokenSet before_other_tasks{kTo, kFrom, kBe, kUnsuspecting, kMy, kRandom, kOther, kAll, kTouches, kAcross};
    if ((now == kTask || now == kAll) && !before_other_tasks.contains(type(-1))) {
      clause_ = Clause::kSubject;
    } else if (now == kReduces || now == kScans || (now == kScatters && type(-1) == kAnd)) {
      clause_ = Clause::kReduction;
    } else if (now == kFor && type(1) != kEach) {
      clause_ = Clause::kFor;
    } else if (now == kBe && type(-1) == kTo) {
      clause_ = Clause::kGoal;
    } else if (now == kThen || now == kPeriod || (starts_action(now) && (now != kIs || type(1) == kAssigned))) {
      clause_ = Clause::kOther;
    }
  }

  [[nodiscard]] bool follows_subject() const {
    if (clause_ != Clause::kSubject) {
      return false;
    }
    if (follows_all_tasks()) {
      return !starts_action(type(1));
    }
    return follows_value() || TokenSet{kEven, kOdd, kCloseBrace, kCloseBracket}.contains(type(-1));
  }

  [[nodiscard]] bool is_verb() const {
    const bool follows_timing = type(-1) == kSynchronously || type(-1) == kAsynchronously;
    return follows_subject() || (follows_timing && type(-2) != kIt) || type(-1) == kExclusively ||
           (type(-2) == kReduces && type(-1) == kAnd);
  }

  /// Whether the IF after this token belongs to a conditional value rather than starting a statement.
  [[nodiscard]] bool guard_follows() const {
    int open = 0;
    for (int offset = 1; type(offset) != kThen && type(offset) != kPeriod && type(offset) != kEnd; ++offset) {
      open += type(offset) == kIf ? 1 : type(offset) == kOtherwise ? -1 : 0;
      if (open == 0 || starts_action(type(offset)) != (type(offset) == kIs)) {
        return open == 0;
      }
    }
    return false;
  }

  /// After a reduction's count, a name could also begin the amount of its alignment.
  [[nodiscard]] bool is_element_type() const {
    if (clause_ != Clause::kReduction ||
        !(follows_value() || TokenSet{kA, kUnique, kNonunique, kAligned, kMisaligned, kUnaligned}.contains(type(-1)))) {
      return false;
    }
    return !is_size_unit(type(1)) && !is_arithmetic(type(1)) && !(type(1) == kIf && guard_follows());
  }

  [[nodiscard]] bool is_meant(TokenType meant) const {
    switch (meant) {
      case kGrouped: return follows_subject();
      case kBy: return type(-1) == kGrouped;
      case kNamed: return type(1) == kString;
      case kFloats:
      case kDoubles: return is_element_type();
      case kProduct: return type(-2) == kUsing && type(-1) == kThe;
      case kAcross:
        return (is_statistic(type(-1)) || type(-1) == kDeviation || type(-1) == kPercentile) &&
               (type(1) == kTask || type(1) == kAll);
      case kUnder:
      case kOver:
      case kWithin: return type(-2) == kTo && type(-1) == kBe;
      case kAt: return (type(-2) == kTo && type(-1) == kBe) || (type(-1) == kFor && word(1) == kMost);
      case kMost:
      case kLeast: return type(-1) == kAt;
      case kPercent: return (clause_ == Clause::kGoal || clause_ == Clause::kFor) && follows_value();
      case kUntil: return type(-1) == kOr;
      case kKnown: return type(-2) == kString && type(-1) == kIs;
      case kDefine: return starts_definition();
      case kPattern: return type(-1) == kDefine;
      case kPerform: return type(1) == kName && type(2) == kOpenParen;
      case kNanoseconds: return clause_ == Clause::kFor && (follows_value() || type(-1) == kWarmup);
      case kNodeOf:
      case kNodeCount:
        return type(1) == kOpenParen && !bound_.contains(meant) && type(-1) != kPattern && type(-1) != kPerform;
      default: return is_verb();
    }
  }

  std::vector<Token>& tokens_;
  std::vector<TokenType> words_;
  TokenSet bound_;  ///< the words that the program gives to a variable somewhere
  std::size_t at_ = 0;
  Clause clause_ = Clause::kOther;
};

}  // namespace

void mark_unreserved_words(std::vector<Token>& tokens, const source::SourceFile& file) { Marker(tokens, file).run(); }

}  // namespace parlance::syntax
