#include "tools/reproduce/option_lines.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "runtime/log/lines.h"
#include "runtime/values/digits.h"
#include "runtime/values/options.h"

namespace parlance::reproduce {
namespace {

/// Without what writing a key may have changed.
std::string plain_key(std::string_view text) {
  std::string key;
  for (const char c : text) {
    if (static_cast<unsigned char>(c) > ' ' && c != 0x7F) {
      key += c == ':' ? '.' : c;
    }
  }
  return key;
}

bool is_line_of(const log::Entry& entry, const ir::Parameter& parameter) {
  const std::string key = plain_key(entry.key);
  const std::string help = plain_key(parameter.description);
  return whole_number(entry.value) && (key == help || key == "Option\"" + help + "\"");
}

/// Every release writes the option lines in the order of their declarations, right before the list of signals.
std::optional<std::size_t> start_of_block(const log::Entries& prologue, std::span<const ir::Parameter> parameters) {
  for (std::size_t end = prologue.size(); end-- > parameters.size();) {
    if (prologue[end].key.starts_with("List of signals ") && prologue[end].key.ends_with(" should not be trapped")) {
      const std::size_t start = end - parameters.size();
      const bool fits =
          std::ranges::equal(std::span(prologue).subspan(start, parameters.size()), parameters, is_line_of);
      return fits ? std::optional(start) : std::nullopt;
    }
  }
  return std::nullopt;
}

/// The lines that the backends write for themselves and that hold a whole number, as far as a recipe reads them or a
/// help text is likely to repeat them.
bool may_be_the_logs_own(std::string_view key) {
  return key.starts_with("Number of tasks") || key.ends_with("(0<=P<tasks)") ||
         key.starts_with("Seed for the random") || key.starts_with("List of signals ") || key.starts_with("CPU ") ||
         key.starts_with("Thread affinity") || key.starts_with("Perform an implicit") ||
         key.starts_with("If nonzero, perform") || key.starts_with("User comment ") || key == "Connected peers";
}

/// For a log whose block is not whole: a line counts only if it can be nobody else's.
std::vector<std::optional<std::size_t>> lines_by_key(const log::Entries& prologue,
                                                     std::span<const ir::Parameter> parameters) {
  std::map<std::string, std::vector<std::size_t>> lines;
  for (std::size_t line = 0; line < prologue.size(); ++line) {
    if (whole_number(prologue[line].value) && !may_be_the_logs_own(prologue[line].key)) {
      lines[plain_key(prologue[line].key)].push_back(line);
    }
  }
  std::map<std::string, std::vector<std::size_t>> owners;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    owners[plain_key(parameters[i].description)].push_back(i);
  }
  std::vector<std::optional<std::size_t>> found(parameters.size());
  for (const auto& [key, sharers] : owners) {
    const std::vector<std::size_t>& quoted = lines["Option\"" + key + "\""];
    const std::vector<std::size_t>& candidates = quoted.empty() ? lines[key] : quoted;
    for (std::size_t i = 0; candidates.size() == sharers.size() && i < sharers.size(); ++i) {
      found[sharers[i]] = candidates[i];
    }
  }
  return found;
}

std::optional<Int> last_number(const Words& values) {
  try {
    return values.empty() ? std::nullopt : std::optional(values::parse_integer(values.back(), ""));
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<Int> whole_number(std::string_view text) { return values::whole_number(log::trim(text)); }

OptionLines separate_option_lines(const log::Entries& prologue, std::span<const ir::Parameter> parameters) {
  std::vector<std::optional<std::size_t>> places;
  if (const auto start = start_of_block(prologue, parameters)) {
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      places.emplace_back(*start + i);
    }
  } else {
    places = lines_by_key(prologue, parameters);
  }
  OptionLines lines;
  std::vector<bool> is_taken(prologue.size());
  for (const std::optional<std::size_t> place : places) {
    lines.values.push_back(place ? whole_number(prologue[*place].value) : std::nullopt);
    if (place) {
      is_taken[*place] = true;
    }
  }
  for (std::size_t line = 0; line < prologue.size(); ++line) {
    if (!is_taken[line]) {
      lines.others.push_back(prologue[line]);
    }
  }
  return lines;
}

std::vector<OptionValue> settle_options(std::span<const ir::Parameter> parameters, const OptionLines& lines,
                                        const RecordedCommand& command) {
  std::vector<OptionValue> options;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const ir::Parameter& parameter = parameters[i];
    const Words given = command.values_of(parameter);
    const std::optional<Int> typed = command.is_whole() ? last_number(given) : std::nullopt;
    const std::optional<Int> logged = lines.values[i];
    if (typed && logged && *typed != *logged) {
      throw Error(fmt::format("--{} is {} on the recorded command line, but {} in the line \"{}\"", parameter.long_name,
                              *typed, *logged, parameter.description));
    }
    if (!logged && !typed && (!command.is_whole() || !given.empty())) {
      throw Error(
          fmt::format("the value of --{} is unknown: no line \"{}\" is clearly its own, and the recorded command "
                      "line does not settle it",
                      parameter.long_name, parameter.description));
    }
    options.push_back({parameter.long_name, logged ? logged : typed});
  }
  return options;
}

}  // namespace parlance::reproduce
