#include "compiler/analysis/literals.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "compiler/source/reporter.h"
#include "compiler/source/spelling.h"

namespace parlance::analysis {
namespace {

using syntax::TokenType;
using Wide = __int128;

/// Beyond 64 bits with room to spare, and safe to multiply by ten once more.
constexpr Wide kLargestExact = Wide{1} << 120;

/// digits * 10^exponent * 2^shift
struct Parts {
  std::string_view digits;
  int exponent = 0;
  int shift = 0;
};

Parts split(std::string_view text) {
  Parts parts{.digits = text.substr(0, text.find_first_not_of("0123456789."))};
  const std::string suffix = source::to_lower(text.substr(parts.digits.size()));
  if (suffix.starts_with('e')) {
    constexpr int kBeyondAnyDouble = 10'000;
    for (std::size_t i = 1; i < suffix.size() && suffix[i] >= '0' && suffix[i] <= '9'; ++i) {
      parts.exponent = std::min(parts.exponent * 10 + (suffix[i] - '0'), kBeyondAnyDouble);
    }
  } else if (!suffix.empty() && suffix != "th") {
    const std::size_t multiplier = std::string_view("kmgt").find(suffix.front());
    parts.shift = multiplier == std::string_view::npos ? 0 : 10 * static_cast<int>(multiplier + 1);
  }
  return parts;
}

std::optional<Wide> exact_value(const Parts& parts) {
  Wide value = 0;
  for (std::size_t i = 0; i < parts.digits.size() && value <= kLargestExact; ++i) {
    value = value * 10 + (parts.digits[i] - '0');
  }
  for (int i = 0; i < parts.exponent && value != 0 && value <= kLargestExact; ++i) {
    value *= 10;
  }
  return value <= kLargestExact >> parts.shift ? std::optional(value << parts.shift) : std::nullopt;
}

double nearest_double(const Parts& parts) {
  const std::string text = std::string(parts.digits) + "e" + std::to_string(parts.exponent);
  double value = std::numeric_limits<double>::infinity();  // kept if the text is out of range
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc() && parts.exponent == 0 &&
      text[text.find_first_not_of('0')] == '.') {
    return 0;
  }
  return std::ldexp(value, parts.shift);
}

}  // namespace

Unwrapped unwrap(const syntax::Expression& expression) {
  Unwrapped result{.core = &expression};
  while (true) {
    if (const auto* parenthesized = std::get_if<syntax::Parenthesized>(&result.core->node)) {
      result.core = parenthesized->inner.get();
    } else if (const auto* prefixed = std::get_if<syntax::Prefixed>(&result.core->node)) {
      if (prefixed->sign.type != TokenType::kPositive) {
        result.prefixes.push_back(prefixed->sign.type);
      }
      result.core = prefixed->operand.get();
    } else {
      std::ranges::reverse(result.prefixes);
      return result;
    }
  }
}

std::optional<Constant> fold(const Unwrapped& expression) {
  const auto* number = std::get_if<syntax::Number>(&expression.core->node);
  if (number == nullptr) {
    return std::nullopt;
  }
  const Parts parts = split(number->text);
  if (is_decimal(*number) && std::ranges::count(expression.prefixes, TokenType::kNot) > 0) {
    return std::nullopt;
  }
  std::optional<Wide> exact = is_decimal(*number) ? std::nullopt : exact_value(parts);
  Constant constant{.text = source::abbreviate(number->text)};
  for (const TokenType prefix : expression.prefixes) {
    constant.text.insert(0, prefix == TokenType::kNot ? "not " : "-");
    if (exact) {
      exact = prefix == TokenType::kNot ? -*exact - 1 : -*exact;
    }
  }
  if (!exact) {
    // The one that NOT takes off is far below a double's precision here.
    constant.real = expression.prefixes.size() % 2 == 0 ? nearest_double(parts) : 0 - nearest_double(parts);
    return constant;
  }
  constant.real = static_cast<double>(*exact);
  if (*exact >= std::numeric_limits<Int>::min() && *exact <= std::numeric_limits<Int>::max()) {
    constant.integer = static_cast<Int>(*exact);
  }
  return constant;
}

}  // namespace parlance::analysis
