#include "tools/reproduce/recorded_command.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "runtime/log/encoding.h"
#include "runtime/log/layout.h"

namespace parlance::reproduce {
namespace {

/// coNCePTuaL cuts a value there.
constexpr std::size_t kLongestOldValue = 4095;

enum class DriverOption : std::uint8_t { kNone, kWhole, kAwaitsValue };

/// What `ncptl` takes a word with a dash for.
DriverOption driver_option(std::string_view word) {
  constexpr auto kWithValues = std::to_array<std::string_view>({"--backend", "--output", "--program", "--filter"});
  constexpr auto kFlags =
      std::to_array<std::string_view>({"--quiet", "--no-compile", "--no-link", "--keep-ints", "--lenient"});
  if (word.starts_with("--")) {
    const std::string_view name = word.substr(0, word.find('='));
    const auto is_meant = [&](std::string_view whole) { return whole.starts_with(name); };
    if (std::ranges::any_of(kWithValues, is_meant)) {
      return name == word ? DriverOption::kAwaitsValue : DriverOption::kWhole;
    }
    return std::ranges::any_of(kFlags, is_meant) ? DriverOption::kWhole : DriverOption::kNone;
  }
  const std::size_t at = word.find_first_not_of("qEcKL", 1);
  if (at == std::string_view::npos) {
    return DriverOption::kWhole;
  }
  if (std::string_view("bopf").find(word[at]) == std::string_view::npos) {
    return DriverOption::kNone;
  }
  return at + 1 == word.size() ? DriverOption::kAwaitsValue : DriverOption::kWhole;
}

/// Where the interpreter's and the program's options start, in the command line of `ncptl` or of `parlance sim`.
std::size_t hand_over(const Words& words, std::string& program_file) {
  const auto is_named = [&](std::size_t at, std::string_view start) {
    return std::filesystem::path(words[at]).filename().string().starts_with(start);
  };
  if (words.size() > 1 && words[1] == "sim") {
    return static_cast<std::size_t>(std::ranges::find(words, "--") - words.begin()) + 1;
  }
  for (std::size_t at = words.size() > 1 && is_named(0, "python") ? 2 : 1; at < words.size(); ++at) {
    const std::string& word = words[at];
    if (word == "--") {
      return at + 1;
    }
    if (word.size() < 2 || word[0] != '-') {
      program_file = word;
    } else if (driver_option(word) == DriverOption::kNone) {
      return at;
    } else if (driver_option(word) == DriverOption::kAwaitsValue) {
      ++at;
    }
  }
  return words.size();
}

}  // namespace

Words recorded_words(std::string_view text) {
  Words words;
  for (std::size_t at = text.find_first_not_of(' '); at < text.size(); at = text.find_first_not_of(' ', at)) {
    std::string& word = words.emplace_back();
    while (at < text.size() && text[at] != ' ') {
      if (text[at] == '\'') {
        const std::size_t end = std::min(text.find('\'', at + 1), text.size());
        word += text.substr(at + 1, end - at - 1);
        at = end + 1;
        continue;
      }
      const std::size_t start = at;
      while (at < text.size() && text[at] != ' ' && text[at] != '\'') {
        at += text[at] == '\\' ? 2 : 1;
      }
      word += log::unescape(text.substr(start, at - start));
    }
  }
  return words;
}

RecordedCommand::RecordedCommand(const results::Log& log, std::span<const ir::Parameter> parameters,
                                 bool is_interpreted)
    : parameters_(parameters) {
  // The first, since one of coNCePTuaL's option lines may have the same key.
  const auto line = std::ranges::find(log.prologue, "Command line", &log::Entry::key);
  if (line == log.prologue.end()) {
    return;
  }
  Words words = recorded_words(line->value);
  is_whole_ = !words.empty() && (line->value.size() < kLongestOldValue || log.find(log::kFormatKey));
  if (!is_whole_ && !words.empty()) {
    words.pop_back();
  }
  for (std::size_t at = is_interpreted ? hand_over(words, program_file_) : 1; at < words.size() && words[at] != "--";
       ++at) {
    const std::string& word = words[at];
    if (word.size() < 2 || word[0] != '-') {
      continue;
    }
    // Every option of a program takes a value.
    const std::string name = word.substr(0, word[1] == '-' ? word.find('=') : 2);
    if (name != word) {
      given_.push_back({name, word.substr(name.size() + (word[name.size()] == '=' ? 1 : 0))});
    } else if (++at < words.size()) {
      given_.push_back({name, words[at]});
    }
  }
}

Words RecordedCommand::values_under(const std::string& long_name, const std::string& short_name) const {
  Words values;
  for (const auto& [name, value] : given_) {
    if (name == long_name || name == short_name) {
      values.push_back(value);
    }
  }
  return values;
}

Words RecordedCommand::values_of(const ir::Parameter& parameter) const {
  return values_under("--" + parameter.long_name, {'-', parameter.short_name});
}

Words RecordedCommand::values_of(std::string_view long_name, char short_name) const {
  const bool has_long = std::ranges::count(parameters_, long_name, &ir::Parameter::long_name) == 0;
  return values_under(has_long ? "--" + std::string(long_name) : "",
                      short_name != 0 ? std::string{'-', short_name} : "");
}

}  // namespace parlance::reproduce
