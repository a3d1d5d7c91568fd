#include "compiler/syntax/disambiguate.h"

#include "compiler/syntax/unreserved.h"

namespace parlance::syntax {
namespace {

using enum TokenType;

/// A `-` before a keyword is a hyphen, as in `8-byte page-aligned`.
void delete_hyphens(std::vector<Token>& tokens) {
  std::size_t kept = 0;
  for (Token token : tokens) {
    if (kept > 0 && tokens[kept - 1].type == kSubtract && is_keyword(token.type)) {
      --kept;
      token.follows_hyphen = true;
    }
    tokens[kept++] = token;
  }
  tokens.resize(kept);
}

bool ends_operand(const std::vector<Token>& tokens, std::size_t index) {
  const TokenType type = tokens[index].type;
  return type == kNumber || type == kName || type == kCloseParen ||
         (type == kTask && index > 0 && tokens[index - 1].type == kMy);
}

void mark_signs_and_wraps(std::vector<Token>& tokens) {
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    TokenType& type = tokens[i].type;
    if ((type == kAdd || type == kSubtract) && (i == 0 || !ends_operand(tokens, i - 1))) {
      type = type == kAdd ? kPositive : kNegative;
    } else if (type == kMultiply && (tokens[i + 1].type == kComma || tokens[i + 1].type == kCloseParen)) {
      type = kWrap;
    }
  }
}

/// Parentheses hold a condition if they hold a comparison that is not part of a conditional value or of a range.
void mark_conditions(std::vector<Token>& tokens) {
  struct Bracket {
    Token* token;
    int open_guards = 0;
  };
  std::vector<Bracket> open;
  const auto found_condition = [&] {
    if (!open.empty() && open.back().open_guards == 0 && open.back().token->type == kOpenParen) {
      open.back().token->type = kOpenCondition;
    }
  };
  for (Token& token : tokens) {
    const TokenType type = token.type;
    if (type == kOpenParen || type == kOpenBrace || type == kOpenBracket) {
      open.push_back({&token});
    } else if (open.empty()) {
      continue;
    } else if (type == kCloseParen || type == kCloseBrace || type == kCloseBracket) {
      const bool was_condition = open.back().token->type == kOpenCondition;
      open.pop_back();
      if (was_condition) {
        found_condition();
      }
    } else if (type == kIf || type == kOtherwise) {
      open.back().open_guards += type == kIf ? 1 : -1;
    } else if (is_comparison(type)) {
      found_condition();
    } else if (type == kThen || type == kWhile || type == kPeriod || starts_action(type)) {
      // No parenthesis reaches this far, and one that was left open must not change how the rest is read.
      open.clear();
    }
  }
}

}  // namespace

void disambiguate(std::vector<Token>& tokens, const source::SourceFile& file) {
  delete_hyphens(tokens);
  mark_unreserved_words(tokens, file);
  mark_signs_and_wraps(tokens);
  mark_conditions(tokens);
}

}  // namespace parlance::syntax
