#include "backends/network/machine/quantities.h"

#include <algorithm>
#include <optional>

#include "backends/network/topology/topology.h"
#include "backends/network/topology/user_text.h"
#include "runtime/values/digits.h"

namespace parlance::network {
namespace {

using Fault = Quantity::Fault;

/// So many digits, times any unit, still fit a Wide.
constexpr Int kMostDigits = 24;
constexpr Int kDigitsOfInt = 19;

/// digits * 10^exponent, with no zero at either end of the digits.
struct Decimal {
  std::string digits;
  Int exponent = 0;
  bool is_negative = false;
};

bool take(std::string_view& text, std::string_view any_of) {
  const bool is_there = !text.empty() && any_of.find(text.front()) != std::string_view::npos;
  text.remove_prefix(is_there ? 1 : 0);
  return is_there;
}

bool take_sign(std::string_view& text) { return !take(text, "+") && take(text, "-"); }

std::optional<Decimal> take_decimal(std::string_view& text) {
  Decimal number{.is_negative = take_sign(text)};
  number.digits = values::take_digits(text);
  if (take(text, ".")) {
    const std::string_view fraction = values::take_digits(text);
    number.digits += fraction;
    number.exponent = -std::ssize(fraction);
  }
  if (number.digits.empty()) {
    return std::nullopt;
  }
  if (take(text, "eE")) {
    const bool is_negative = take_sign(text);
    const std::string_view digits = values::take_digits(text);
    if (digits.empty()) {
      return std::nullopt;
    }
    Int power = 0;
    for (const char digit : digits) {
      power = std::min<Int>(power * 10 + (digit - '0'), INT32_MAX);
    }
    number.exponent += is_negative ? -power : power;
  }
  for (; number.digits.ends_with('0'); ++number.exponent) {
    number.digits.pop_back();
  }
  number.digits.erase(0, number.digits.find_first_not_of('0'));
  return number;
}

/// Of a number above zero.
Quantity scaled(const Decimal& number, Int factor) {
  if (std::ssize(number.digits) + number.exponent > kDigitsOfInt) {
    return {.fault = Fault::kTooLarge};
  }
  if (std::ssize(number.digits) > kMostDigits) {
    return {.fault = Fault::kNotWhole};
  }
  Wide value = 0;
  for (const char digit : number.digits) {
    value = value * 10 + (digit - '0');
  }
  value *= factor;
  for (Int power = 0; power < number.exponent; ++power) {
    value *= 10;
  }
  for (Int power = 0; power > number.exponent; --power) {
    if (value % 10 != 0) {
      return {.fault = Fault::kNotWhole};
    }
    value /= 10;
  }
  return value > INT64_MAX ? Quantity{.fault = Fault::kTooLarge} : Quantity{static_cast<Int>(value)};
}

}  // namespace

Quantity read_quantity(std::string_view text, std::span<const Unit> units) {
  const std::optional<Decimal> number = take_decimal(text);
  text = trimmed(text);
  if (!number || take(text, ".,0123456789")) {
    return {.fault = Fault::kMalformed};
  }
  const auto unit = std::ranges::find(units, text, &Unit::name);
  if (unit == units.end() && !text.empty()) {
    return {.fault = Fault::kUnknownUnit};
  }
  if (number->digits.empty()) {
    return {0};
  }
  if (number->is_negative) {
    return {.fault = Fault::kNegative};
  }
  return unit == units.end() ? Quantity{.fault = Fault::kNoUnit} : scaled(*number, unit->factor);
}

std::string quantity_text(Int value, std::span<const Unit> units) {
  Unit best = units.front();
  for (const Unit& unit : units) {
    if (unit.is_written && unit.factor <= value) {
      best = unit;
    }
  }
  std::string text = std::to_string(value / best.factor);
  if (const Int rest = value % best.factor; rest != 0) {
    // Adding the factor supplies the fraction's leading zeros.
    text += "." + std::to_string(best.factor + rest).substr(1);
    text.erase(text.find_last_not_of('0') + 1);
  }
  return text += best.name;
}

}  // namespace parlance::network
