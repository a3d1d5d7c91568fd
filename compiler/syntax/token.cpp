#include "compiler/syntax/token.h"

#include <algorithm>
#include <vector>

namespace parlance::syntax {

using enum TokenType;

namespace {

constexpr Spelling kUnreserved[] = {
    {"gathers", kGathers},
    {"gather", kGathers},
    {"scatters", kScatters},
    {"scatter", kScatters},
    {"exchanges", kExchanges},
    {"exchange", kExchanges},
    {"scans", kScans},
    {"scan", kScans},
    {"exclusively", kExclusively},
    {"expects", kExpects},
    {"expect", kExpects},
    {"grouped", kGrouped},
    {"by", kBy},
    {"named", kNamed},
    {"floats", kFloats},
    {"float", kFloats},
    {"doubles", kDoubles},
    {"double", kDoubles},
    {"product", kProduct},
    {"across", kAcross},
    {"below", kUnder},
    {"above", kOver},
    {"at", kAt},
    {"most", kMost},
    {"least", kLeast},
    {"within", kWithin},
    {"percent", kPercent},
    {"until", kUntil},
    {"known", kKnown},
    {"define", kDefine},
    {"pattern", kPattern},
    {"perform", kPerform},
    {"nanoseconds", kNanoseconds},
    {"nanosecond", kNanoseconds},
    {"node_of", kNodeOf},
    {"node_count", kNodeCount},
};

}  // namespace

TokenSet::TokenSet(std::initializer_list<TokenType> types) {
  for (const TokenType type : types) {
    insert(type);
  }
}

// The lexer numbers its tokens in the order of its rules, which keeps each of these families together.
bool is_keyword(TokenType type) { return type >= kA && type <= kWithout; }
bool is_unreserved(TokenType type) { return type >= kGathers && type <= kNodeCount; }
bool is_function(TokenType type) {
  return (type >= kAbs && type <= kTreeParent) || type == kBit || type == kNodeOf || type == kNodeCount;
}
bool is_size_unit(TokenType type) { return type >= kBit && type <= kGigabyte; }
bool is_time_unit(TokenType type) { return (type >= kMicroseconds && type <= kDays) || type == kNanoseconds; }
bool is_comparison(TokenType type) { return (type >= kEqual && type <= kAtLeast) || type == kDivides || type == kIs; }
bool is_arithmetic(TokenType type) { return (type >= kAdd && type <= kBitwiseOr) || type == kMod || type == kXor; }

bool is_statistic(TokenType type) {
  return TokenSet{kArithmetic, kHarmonic, kGeometric, kMean,    kMedian, kStandard,
                  kVariance,   kSum,      kMinimum,   kMaximum, kFinal}
      .contains(type);
}

bool starts_statement(TokenType type) {
  return type == kTask || type == kAll || type == kFor || type == kLet || type == kIf || type == kAssert ||
         type == kPerform || type == kOpenBrace;
}

bool starts_action(TokenType type) {
  return (type >= kTouches && type <= kSynchronizes && type != kExecutes) || type == kIs || type == kBackend ||
         type == kSynchronously || type == kAsynchronously || (type >= kGathers && type <= kExpects);
}

std::span<const Spelling> all_spellings() {
  static const std::vector<Spelling> all = [] {
    std::vector<Spelling> spellings(std::begin(kSpellings), std::end(kSpellings));
    spellings.insert(spellings.end(), std::begin(kUnreserved), std::end(kUnreserved));
    return spellings;
  }();
  return all;
}

std::string_view spelling_of(TokenType type) {
  const auto found = std::ranges::find(all_spellings(), type, &Spelling::type);
  return found == all_spellings().end() ? std::string_view() : found->text;
}

std::optional<TokenType> unreserved_spelled(std::string_view word) {
  const auto* found = std::ranges::find(kUnreserved, word, &Spelling::text);
  return found != std::end(kUnreserved) ? std::optional(found->type) : std::nullopt;
}

std::optional<TokenType> keyword_spelled(std::string_view word) {
  const auto* found = std::ranges::find(kSpellings, word, &Spelling::text);
  return found != std::end(kSpellings) && is_keyword(found->type) ? std::optional(found->type) : std::nullopt;
}

}  // namespace parlance::syntax
