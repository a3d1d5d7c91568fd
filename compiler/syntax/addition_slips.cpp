// Slips in patterns, expectations, `until` and the other statements that language 1.5 lacks.

#include <fmt/core.h>

#include "compiler/source/reporter.h"
#include "compiler/source/spelling.h"
#include "compiler/syntax/slips.h"

namespace parlance::syntax::slips {
namespace {

using enum TokenType;

/// What MPI calls a collective, and how it is written here.
struct Phrasing {
  std::string_view word;
  std::string_view statement;
};

constexpr Phrasing kPhrasings[] = {
    {"allgather", "all tasks gather a 64 byte message to all tasks"},
    {"allreduce", "all tasks reduce 8 floats"},
    {"alltoall", "all tasks exchange a 64 byte message"},
    {"exscan", "all tasks exclusively scan 8 floats"},
    {"reduce_scatter", "all tasks reduce and scatter 8 floats"},
};

bool is_word(const Mistake& mistake, int position, std::string_view word) {
  return mistake.type(position) == kName && source::to_lower(mistake.text(position)) == word;
}

Explanation at(const Mistake& mistake, int position, std::string message, std::string fix) {
  return {.span = mistake.span(position), .message = std::move(message), .fix = std::move(fix)};
}

Slip misnamed_collective(const Mistake& mistake) {
  for (const int position : {-1, 0}) {
    for (const Phrasing& phrasing : kPhrasings) {
      if (mistake.expects(kGathers, position) && is_word(mistake, position, phrasing.word)) {
        Explanation explanation =
            at(mistake, position, fmt::format("{} is not a word of the language", mistake.describe(position)),
               fmt::format("write '{}'", phrasing.statement));
        explanation.kind = &source::kUnknownWord;
        return explanation;
      }
    }
  }
  return std::nullopt;
}

Slip malformed_pattern(const Mistake& mistake) {
  const bool may_start = mistake.expects(kPerform) || mistake.expects(kPeriod);
  if (may_start && is_word(mistake, 0, "perform")) {
    return is_keyword(mistake.type(1)) && mistake.type(2) == kOpenParen
               ? at(mistake, 1, fmt::format("{} is a reserved word, so it cannot name a pattern", mistake.describe(1)),
                    "choose another name")
               : at(mistake, 0, "'perform' takes a pattern's name and its arguments in parentheses",
                    "write 'perform NAME(1, 2)', or 'perform NAME()' if it has no parameters");
  }
  if (mistake.type(-1) == kPattern) {
    return at(mistake, 0, fmt::format("{} is a reserved word, so it cannot name a pattern", mistake.describe()),
              "choose another name");
  }
  if ((may_start && is_word(mistake, 0, "define")) || (mistake.type(-2) == kPattern && mistake.expects(kOpenParen))) {
    return at(mistake, 0, "this is not how a pattern is defined",
              "write 'Define pattern NAME(x, y) as { ... }', with '()' if it has no parameters");
  }
  if (mistake.type() == kThen && mistake.type(mistake.first()) == kDefine && mistake.expects(kPeriod)) {
    return at(mistake, 0, "a pattern's body is one statement", "put '{' and '}' round several");
  }
  if (mistake.expects(kGathers) && (mistake.type() == kPerform || is_word(mistake, 0, "performs"))) {
    return at(mistake, 0, "a pattern has no subject, since its own statements say which tasks act",
              "write 'perform NAME(...)' alone");
  }
  return std::nullopt;
}

}  // namespace

Slip malformed_addition(const Mistake& mistake) {
  if (mistake.expects(kWithin)) {
    return at(mistake, 0, fmt::format("expected a comparison in words, but found {}", mistake.describe()),
              "write 'below', 'above', 'at most', 'at least' or 'within 10 percent of'");
  }
  if (mistake.expects(kTo) && mistake.expects(kMultiply) && is_comparison(mistake.type())) {
    for (int position = -1; position >= mistake.first() && mistake.type(position) != kThen; --position) {
      if (mistake.type(position) == kExpects) {
        return at(mistake, 0, "an expectation compares in words",
                  "write 'expects VALUE to be below BOUND', or 'above', 'at most', 'at least'");
      }
    }
  }
  if (mistake.expects(kPercent) && !mistake.expects(kPeriod) && !mistake.expects(kThen)) {
    return at(mistake, 0, fmt::format("expected 'percent', but found {}", mistake.describe()),
              "write the word 'percent' after the number");
  }
  if (mistake.expects(kProduct) && mistake.type() != kMax && mistake.type() != kMin) {
    return at(mistake, 0, fmt::format("a reduction cannot use {}", mistake.describe()),
              "write 'using the sum', 'product', 'minimum' or 'maximum'");
  }
  const Slip collective = misnamed_collective(mistake);
  return collective ? collective : malformed_pattern(mistake);
}

}  // namespace parlance::syntax::slips
