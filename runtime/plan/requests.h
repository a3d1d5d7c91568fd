#pragma once

// What a statement asks for, with every expression computed. Whoever makes a plan passes each through `check`.

#include <string_view>

#include "runtime/values/kinds.h"

namespace parlance::plan {

inline constexpr Int kDefaultBuffer = -1;

struct Place {
  bool unique = false;
  Int buffer = kDefaultBuffer;  ///< any negative number means the default
  Int offset = 0;
  Alignment alignment = Alignment::kNone;
  Int alignment_bytes = 0;
};

/// A number, or a text, which equals no number.
struct Tag {
  Int number = 0;
  bool is_text = false;
  std::string_view text;
};

struct Message {
  Int count = 1;
  Int size = 0;
  bool asynchronous = false;
  Handling handling = Handling::kPlain;
  Tag tag;
  Place place;
  NameId name = kUnnamed;
};

struct Operand {
  Int count = 1;
  Handling handling = Handling::kPlain;
  Place place;
};

struct Reduction {
  Element element = Element::kInteger;
  Operand input;
  Operand result;
  bool result_has_own_place = false;
  Reducing form = Reducing::kWhole;
  Operator op = Operator::kDefault;
  bool asynchronous = false;
  NameId name = kUnnamed;
};

struct Duration {
  Int amount = 0;
  Int unit_nanoseconds = 0;
};

struct Repetitions {
  Int count = 0;
  Int warmups = 0;
  bool synchronize = false;
};

/// At most `repetitions`, until the median of `heading` is known to `percent`.
struct UntilKnown {
  Repetitions repetitions;
  std::string_view heading;
  double percent = 0;
};

struct TimeLimit {
  Duration duration;
  Duration warmup;
};

struct Touch {
  Int region_bytes = 0;
  Int item_bytes = 0;
  bool has_items = false;
  Int items = 0;
  Int times = 1;
  bool random = false;
  Int stride_bytes = 0;
};

/// Each throws Error for what the language calls a planning error.
void check(const Message& message);
void check(const Reduction& reduction);
void check(const Touch& touch);
void check(const UntilKnown& loop);
void check_sleep(const Duration& duration);
[[noreturn]] void fail_assertion(std::string_view text);
[[noreturn]] void refuse_nested_timed_loop();
[[noreturn]] void refuse_unbalanced_timed_loop(Int task);
[[noreturn]] void refuse_nested_open_loop();  ///< where one of the two repeats until an answer is known
[[noreturn]] void refuse_unbalanced_until_loop(Int task);
[[noreturn]] void refuse_restore();

/// Stops at the largest Int, which is 292 years; a negative duration is 0.
[[nodiscard]] Int nanoseconds(const Duration& duration);
[[nodiscard]] Int accesses(const Touch& touch);
[[nodiscard]] Int size_of(Element element);

}  // namespace parlance::plan
