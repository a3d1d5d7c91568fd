#include "compiler/syntax/token.h"

#include <algorithm>

namespace parlance::syntax {

using enum TokenType;

TokenSet::TokenSet(std::initializer_list<TokenType> types) {
  for (const TokenType type : types) {
    insert(type);
  }
}

// The lexer numbers its tokens in the order of its rules, which keeps each of these families together.
bool is_keyword(TokenType type) { return type >= kA && type <= kWithout; }
bool is_function(TokenType type) { return (type >= kAbs && type <= kTreeParent) || type == kBit; }
bool is_size_unit(TokenType type) { return type >= kBit && type <= kGigabyte; }
bool is_time_unit(TokenType type) { return type >= kMicroseconds && type <= kDays; }
bool is_comparison(TokenType type) { return (type >= kEqual && type <= kAtLeast) || type == kDivides || type == kIs; }
bool is_arithmetic(TokenType type) { return (type >= kAdd && type <= kBitwiseOr) || type == kMod || type == kXor; }

bool is_statistic(TokenType type) {
  return TokenSet{kArithmetic, kHarmonic, kGeometric, kMean,    kMedian, kStandard,
                  kVariance,   kSum,      kMinimum,   kMaximum, kFinal}
      .contains(type);
}

bool starts_statement(TokenType type) {
  return type == kTask || type == kAll || type == kFor || type == kLet || type == kIf || type == kAssert ||
         type == kOpenBrace;
}

bool starts_action(TokenType type) {
  return (type >= kTouches && type <= kSynchronizes && type != kExecutes) || type == kIs || type == kBackend ||
         type == kSynchronously || type == kAsynchronously;
}

std::string_view spelling_of(TokenType type) {
  const auto* found = std::ranges::find(kSpellings, type, &Spelling::type);
  return found == std::end(kSpellings) ? std::string_view() : found->text;
}

std::optional<TokenType> keyword_spelled(std::string_view word) {
  const auto* found = std::ranges::find(kSpellings, word, &Spelling::text);
  return found != std::end(kSpellings) && is_keyword(found->type) ? std::optional(found->type) : std::nullopt;
}

}  // namespace parlance::syntax
