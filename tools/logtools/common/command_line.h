#pragma once

// The command lines of coNCePTuaL's log tools, which follow Perl's Getopt::Long.

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace parlance::logtools {

class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class Takes : std::uint8_t { kNothing, kValue, kOptionalInteger };

/// It may be abbreviated, and its value may be the next word.
struct OptionSpec {
  std::string_view name;
  char letter = 0;
  Takes takes = Takes::kNothing;
};

struct Option {
  std::string name;
  std::optional<std::string> value;
};

struct CommandLine {
  std::vector<Option> known;   ///< under their full names
  std::vector<Option> others;  ///< spelled `--name` or `--name=VALUE`
  std::vector<std::string> arguments;

  [[nodiscard]] std::size_t count(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> values(std::string_view name) const;
  [[nodiscard]] std::optional<std::string> last(std::string_view name) const;
};

/// Throws UsageError.
[[nodiscard]] CommandLine parse_command_line(std::span<const std::string> words, std::span<const OptionSpec> specs);

[[nodiscard]] bool is_integer(std::string_view text);

}  // namespace parlance::logtools
