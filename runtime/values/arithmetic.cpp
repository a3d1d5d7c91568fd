#include "runtime/values/arithmetic.h"

#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <optional>
#include <string>

#include "runtime/values/error.h"
#include "runtime/values/text.h"

namespace parlance::values {
namespace {

std::optional<Int> exact_power(Int base, Int exponent) {
  Int result = 1;
  while (exponent > 0) {
    if (is_odd(exponent) && __builtin_mul_overflow(result, base, &result)) {
      return std::nullopt;
    }
    exponent >>= 1;
    if (exponent > 0 && __builtin_mul_overflow(base, base, &base)) {
      return std::nullopt;
    }
  }
  return result;
}

std::optional<Int> shifted_up(Int x, Int places) {
  if (x == 0) {
    return 0;
  }
  if (places > 63 || ((x << places) >> places) != x) {
    return std::nullopt;
  }
  return x << places;
}

/// How far a negative shift count goes the other way; past 64 it makes no difference.
Int reversed(Int places) { return -std::max<Int>(places, -64); }

[[noreturn]] void no_root(const char* function, const std::string& x) {
  throw Error(std::string(function) + " needs a number that is not negative, but was given " + x);
}

}  // namespace

void overflow(Int left, const char* op, Int right) {
  throw Error("integer overflow: " + std::to_string(left) + " " + op + " " + std::to_string(right) +
              " does not fit in 64 bits");
}

void division_by_zero(Int left, const char* op) {
  throw Error("division by zero: " + std::to_string(left) + " " + op + " 0");
}

Int out_of_range(const char* literal) {
  throw Error(std::string("the literal ") + literal + " is out of range: it does not fit in a 64-bit integer");
}

Int shift_left(Int x, Int y) {
  if (y < 0) {
    return x >> std::min<Int>(reversed(y), 63);
  }
  const auto result = shifted_up(x, y);
  if (!result) {
    overflow(x, "<<", y);
  }
  return *result;
}

Int shift_right(Int x, Int y) {
  if (y >= 0) {
    return x >> std::min<Int>(y, 63);
  }
  const auto result = shifted_up(x, reversed(y));
  if (!result) {
    overflow(x, ">>", y);
  }
  return *result;
}

Int power(Int x, Int y) {
  if (x == 0 && y <= 0) {
    throw Error("0 ** " + std::to_string(y) + " is undefined");
  }
  if (y < 0) {
    return x == 1 || x == -1 ? (is_odd(y) ? x : 1) : 0;
  }
  const auto result = exact_power(x, y);
  if (!result) {
    overflow(x, "**", y);
  }
  return *result;
}

Int magnitude(Int x) { return x < 0 ? negate(x) : x; }

Int bits(Int x) { return static_cast<Int>(std::bit_width(static_cast<std::uint64_t>(x))); }

Int root(Int n, Int x) {
  if (x < 0) {
    no_root("ROOT", std::to_string(x));
  }
  if (n == 0 || (n < 0 && x == 0)) {
    throw Error("ROOT(" + std::to_string(n) + ", " + std::to_string(x) + ") is undefined");
  }
  if (n < 0) {
    return x == 1 ? 1 : 0;
  }
  if (n == 1) {
    return x;
  }
  // The estimate can be one off in either direction.
  const auto within = [&](Int r) {
    const auto raised = exact_power(r, n);
    return raised && *raised <= x;
  };
  auto estimate = static_cast<Int>(std::pow(static_cast<double>(x), 1.0 / static_cast<double>(n)));
  while (!within(estimate)) {
    --estimate;
  }
  while (within(estimate + 1)) {
    ++estimate;
  }
  return estimate;
}

Int square_root(Int x) {
  if (x < 0) {
    no_root("SQRT", std::to_string(x));
  }
  return root(2, x);
}

Int cube_root(Int x) {
  if (x < 0) {
    no_root("CBRT", std::to_string(x));
  }
  return root(3, x);
}

Int logarithm(Int x) {
  if (x <= 0) {
    throw Error("LOG10 needs a positive number, but was given " + std::to_string(x));
  }
  Int digits = 0;
  for (; x >= 10; x /= 10) {
    ++digits;
  }
  return digits;
}

Int factor10(Int x) {
  Int scale = 1;
  for (; x >= 10 || x <= -10; x /= 10) {
    scale *= 10;
  }
  return x * scale;
}

Int smallest(std::initializer_list<Int> values) { return std::min(values); }
Int largest(std::initializer_list<Int> values) { return std::max(values); }

Int bytes_for_bits(Int count) { return count / 8 + (count % 8 > 0 ? 1 : count % 8 < 0 ? -1 : 0); }

Int page_size() {
  static const Int bytes = ::sysconf(_SC_PAGESIZE);
  return bytes;
}

Int truncated(double x) {
  if (!(x >= -0x1p63 && x < 0x1p63)) {
    throw Error("integer overflow: " + format_number(x) + " is needed as an integer, but does not fit in 64 bits");
  }
  return static_cast<Int>(x);
}

Int rounded(double x) { return truncated(std::round(x)); }

namespace real {
namespace {

double on_integers(Int (*operation)(Int, Int), double x, double y) {
  const Int left = truncated(x);
  return static_cast<double>(operation(left, truncated(y)));
}

double not_negative(double x, const char* function) {
  if (finite(x, function) < 0) {
    no_root(function, format_number(x));
  }
  return x;
}

template <typename Before>
double extreme(std::initializer_list<double> values, Before before) {
  double best = *values.begin();
  for (const double value : values) {
    if (std::isnan(value) || before(value, best)) {
      best = value;
    }
  }
  return best;
}

}  // namespace

double finite(double x, const char* function) {
  if (!std::isfinite(x)) {
    throw Error(std::string(function) + " needs a finite number, but was given " + format_number(x));
  }
  return x;
}

double mod(double x, double y) { return on_integers(values::mod, x, y); }
double shift_left(double x, double y) { return on_integers(values::shift_left, x, y); }
double shift_right(double x, double y) { return on_integers(values::shift_right, x, y); }
double bit_and(double x, double y) { return on_integers(values::bit_and, x, y); }
double bit_or(double x, double y) { return on_integers(values::bit_or, x, y); }
double bit_xor(double x, double y) { return on_integers(values::bit_xor, x, y); }
double complement(double x) { return static_cast<double>(~truncated(x)); }
bool divides(double x, double y) { return mod(y, x) == 0; }
bool is_odd(double x) { return values::is_odd(truncated(x)); }

double power(double x, double y) {
  finite(x, "**");
  finite(y, "**");
  if ((x == 0 && y <= 0) || (x < 0 && y != std::trunc(y))) {
    throw Error("(" + format_number(x) + ") ** " + format_number(y) + " is undefined");
  }
  return std::pow(x, y);
}

double magnitude(double x) { return std::fabs(finite(x, "ABS")); }
double bits(double x) { return static_cast<double>(values::bits(truncated(finite(x, "BITS")))); }

double root(double n, double x) {
  if (finite(n, "ROOT") == 0) {
    throw Error("ROOT(0, " + format_number(x) + ") is undefined");
  }
  return std::pow(not_negative(x, "ROOT"), 1 / n);
}

double square_root(double x) { return std::sqrt(not_negative(x, "SQRT")); }
double cube_root(double x) { return std::cbrt(not_negative(x, "CBRT")); }
double logarithm(double x) { return std::log10(finite(x, "LOG10")); }

double factor10(double x) {
  if (finite(x, "FACTOR10") == 0) {
    return 0;
  }
  const double scale = std::pow(10.0, std::floor(std::log10(std::fabs(x))));
  return std::copysign(std::floor(std::fabs(x) / scale), x) * scale;
}

double round_down(double x) { return std::floor(finite(x, "FLOOR")); }
double round_up(double x) { return std::ceil(finite(x, "CEILING")); }
double round_nearest(double x) { return std::round(finite(x, "ROUND")); }
double smallest(std::initializer_list<double> values) { return extreme(values, std::less<>()); }
double largest(std::initializer_list<double> values) { return extreme(values, std::greater<>()); }

}  // namespace real
}  // namespace parlance::values
