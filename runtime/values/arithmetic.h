#pragma once

// The operators and numeric functions of both contexts. Every fault, overflow included, throws Error.
// Emitted programs include this, so it pulls in no heavy header.

#include <initializer_list>

#include "runtime/values/kinds.h"

namespace parlance::values {

inline constexpr Int kLargestInt = INT64_MAX;
inline constexpr Int kSmallestInt = INT64_MIN;

[[noreturn]] void overflow(Int left, const char* op, Int right);
[[noreturn]] void division_by_zero(Int left, const char* op);

/// Stands for a literal that does not fit, which is an error only where it is reached.
[[noreturn]] Int out_of_range(const char* literal);

inline Int add(Int x, Int y) {
  Int result = 0;
  if (__builtin_add_overflow(x, y, &result)) {
    overflow(x, "+", y);
  }
  return result;
}

inline Int subtract(Int x, Int y) {
  Int result = 0;
  if (__builtin_sub_overflow(x, y, &result)) {
    overflow(x, "-", y);
  }
  return result;
}

inline Int multiply(Int x, Int y) {
  Int result = 0;
  if (__builtin_mul_overflow(x, y, &result)) {
    overflow(x, "*", y);
  }
  return result;
}

inline Int negate(Int x) { return subtract(0, x); }

inline Int divide(Int x, Int y) {
  if (y == 0) {
    division_by_zero(x, "/");
  }
  if (y == -1 && x == kSmallestInt) {
    overflow(x, "/", y);
  }
  return x / y;
}

/// Never negative.
inline Int mod(Int x, Int y) {
  if (y == 0) {
    division_by_zero(x, "mod");
  }
  const Int rest = y == -1 ? 0 : x % y;
  return rest >= 0 ? rest : y < 0 ? rest - y : rest + y;
}

inline Int bit_and(Int x, Int y) { return x & y; }
inline Int bit_or(Int x, Int y) { return x | y; }
inline Int bit_xor(Int x, Int y) { return x ^ y; }
inline Int complement(Int x) { return ~x; }
inline bool divides(Int x, Int y) { return mod(y, x) == 0; }
inline bool is_odd(Int x) { return (x & 1) != 0; }

template <typename Number>
bool between(Number x, Number one_end, Number other_end) {
  return (one_end <= x && x <= other_end) || (other_end <= x && x <= one_end);
}

Int shift_left(Int x, Int y);
Int shift_right(Int x, Int y);
Int power(Int x, Int y);
Int magnitude(Int x);
Int bits(Int x);
Int root(Int n, Int x);
Int square_root(Int x);
Int cube_root(Int x);
Int logarithm(Int x);
Int factor10(Int x);
Int smallest(std::initializer_list<Int> values);
Int largest(std::initializer_list<Int> values);

/// Rounds away from zero, so that a negative size stays negative.
Int bytes_for_bits(Int count);

Int page_size();

/// The integer that a bitwise operator or a topology sees in floating-point context.
Int truncated(double x);

/// REAL in integer context: halves go away from zero.
Int rounded(double x);

namespace real {

/// Passes on a function's argument, which must be finite.
double finite(double x, const char* function);

double mod(double x, double y);
double shift_left(double x, double y);
double shift_right(double x, double y);
double bit_and(double x, double y);
double bit_or(double x, double y);
double bit_xor(double x, double y);
double complement(double x);
double power(double x, double y);
bool divides(double x, double y);
bool is_odd(double x);
double magnitude(double x);
double bits(double x);
double root(double n, double x);
double square_root(double x);
double cube_root(double x);
double logarithm(double x);
double factor10(double x);
double round_down(double x);
double round_up(double x);
double round_nearest(double x);

/// NaN if any value is, so that one is never dropped unseen.
double smallest(std::initializer_list<double> values);
double largest(std::initializer_list<double> values);

}  // namespace real
}  // namespace parlance::values
