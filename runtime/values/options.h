#pragma once

// The command line of a built program. It is a table because the program and its backend each add rows.

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/values/kinds.h"

namespace parlance::values {

enum class OptionKind : std::uint8_t { kInteger, kText, kRepeatableText };

/// When two options share a long or a short name, the earlier in the table has it. An option that has lost its names
/// still reads its environment variable. `--help`, `-?` and `--usage` come after every row.
struct Option {
  std::string long_name;   ///< with its dashes: `--count`
  std::string short_name;  ///< with its dash, `-c`, or empty
  std::string help;
  OptionKind kind = OptionKind::kInteger;
  Int default_integer = 0;
  std::string default_text;
  /// What `--help` shows as the default instead of the value, for one that is drawn afresh or means "none".
  std::string default_description;
  /// Gives the value when the command line does not. An empty variable counts as unset.
  std::string environment_variable;
  Int minimum = std::numeric_limits<Int>::min();
  Int maximum = std::numeric_limits<Int>::max();
};

/// Only the member for the option's kind is filled in.
struct OptionValue {
  bool given = false;  ///< on the command line or in the environment
  Int integer = 0;
  std::string text;
  std::vector<std::string> texts;
};

enum class Request : std::uint8_t { kRun, kHelp, kUsage };

struct ParsedOptions {
  Request request = Request::kRun;       ///< unless kRun, the values are the defaults
  std::vector<OptionValue> values;       ///< one for each row of the table
  std::vector<std::string> stray_words;  ///< ignored; the caller warns of them
};

/// `arguments` leaves out the program's name. Throws Error, naming the option and the value.
[[nodiscard]] ParsedOptions parse_options(std::span<const Option> table, std::span<const std::string> arguments);

/// What `--help` and `--usage` print, ending in a newline.
[[nodiscard]] std::string help_text(std::string_view program, std::span<const Option> table);
[[nodiscard]] std::string usage_text(std::string_view program, std::span<const Option> table);

/// A sign, decimal digits, then at most one of K, M, G, T (powers of 1024) or En (a power of ten), in either case.
/// Throws Error, quoting `text` and naming `what` (`--count`), if it is malformed or does not fit.
[[nodiscard]] Int parse_integer(std::string_view text, std::string_view what);

}  // namespace parlance::values
