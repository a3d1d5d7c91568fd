#include "tools/results/system_differences.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <iterator>
#include <map>
#include <set>
#include <sstream>

#include "tools/results/table_text.h"

namespace parlance::results {
namespace {

constexpr std::size_t kWidestValue = 100;

constexpr std::string_view kIncidentalKeys[] = {
    "Executable name",
    "Working directory",
    "Command line",
    "Rank (0<=P<tasks)",
    "Processor (0<=P<tasks)",
    "Unique execution identifier",
    "Log-file template",
    "Log creation time",
    "Average microsecond timer overhead",
    "Microsecond timer increment",
    "Timer overhead",
    "Timer resolution",
    "Minimum sleep time",
    "Process CPU-time increment",
    "Front-end compilation command line",
    "Source file",
    "Socket address",
};

/// Parts of the names of what launchers set anew for each job or rank.
constexpr std::string_view kIncidentalParts[] = {
    "JOBID",
    "JOB_ID",
    "STEPID",
    "STEP_ID",
    "RANK",
    "PROCID",
    "LOCALID",
    "NODEID",
    "_PID",
    "_VPID",
    "_PORT",
    "_URI",
    "TMPDIR",
    "_DIR",
    "NAMESPACE",
    "PMIX_",
    "OMPI_MCA_ORTE_",
    "OMPI_MCA_ESS",
    "OMPI_MCA_INITIAL_WDIR",
    "OMPI_ARGV",
    "OMPI_COMMAND",
    "OMPI_FILE_LOCATION",
    "_TIME",
    "SSH_",
    "PWD",
    "SHLVL",
};

/// A key that repeats has its values joined.
std::map<std::string, std::string> by_key(const log::Entries& entries) {
  std::map<std::string, std::string> values;
  for (const log::Entry& entry : entries) {
    const auto [place, is_new] = values.try_emplace(entry.key, entry.value);
    place->second += is_new ? "" : "; " + entry.value;
  }
  return values;
}

std::optional<std::string> value_in(const std::map<std::string, std::string>& values, const std::string& key) {
  const auto found = values.find(key);
  return found == values.end() ? std::nullopt : std::optional(found->second);
}

std::string hosts_of(const Run& run) {
  std::set<std::string> hosts;
  for (const Log& log : run.logs) {
    hosts.insert(run.find(log, "Host name").value_or("?"));
  }
  return fmt::format("{}", fmt::join(hosts, " "));
}

/// The words of `value` that `other` lacks.
std::string own_words(const std::string& value, const std::string& other) {
  std::istringstream others(other);
  const std::set<std::string> shared{std::istream_iterator<std::string>(others), {}};
  std::istringstream words(value);
  std::string own;
  for (std::string word; words >> word;) {
    own += shared.contains(word) ? "" : (own.empty() ? "" : " ") + word;
  }
  return own;
}

std::string shown(const std::optional<std::string>& value, const std::optional<std::string>& other) {
  if (!value) {
    return "(absent)";
  }
  std::string text = *value;
  if (other && std::max(text.size(), other->size()) > kWidestValue) {
    const std::string own = own_words(text, *other);
    text = own.empty() ? "(nothing more)" : own == text ? text : "... " + own;
  }
  return printable(text.size() > kWidestValue ? text.substr(0, kWidestValue) + "..." : text);
}

std::string key_list(std::string_view title, const std::vector<std::string>& keys) {
  std::string text;
  std::size_t line_start = 0;
  for (const std::string& key : keys) {
    text += text.empty() ? "  " + std::string(title) : ";";
    if (text.size() - line_start + key.size() > kWidestValue) {
      line_start = text.size();
      text += "\n     ";
    }
    text += " " + key;
  }
  return keys.empty() ? text : text + "\n";
}

std::optional<Difference> source_difference(const std::string& before, const std::string& after) {
  std::istringstream old_lines(before);
  std::istringstream new_lines(after);
  const auto next = [](std::istringstream& lines) {
    std::string line;
    return std::getline(lines, line) ? std::optional(line) : std::nullopt;
  };
  for (int number = 1; old_lines || new_lines; ++number) {
    if (Difference line{"", next(old_lines), next(new_lines)}; line.before != line.after) {
      line.key = fmt::format("Source, first at line {}", number);
      return line;
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_incidental(std::string_view key) { return std::ranges::count(kIncidentalKeys, key) > 0; }

bool is_incidental_variable(std::string_view name) {
  std::string capitals(name);
  std::ranges::transform(capitals, capitals.begin(), [](unsigned char letter) { return std::toupper(letter); });
  return name == "_" || std::ranges::any_of(kIncidentalParts, [&](std::string_view part) {
           const std::size_t at = capitals.rfind(part);
           // `_PORT` is a port's number only at the end: `IB_PORT_SPEED` is a setting.
           return at != std::string::npos &&
                  (!part.starts_with('_') || part == "_URI" || at + part.size() == capitals.size());
         });
}

bool varies_between_repeats(std::string_view key) {
  return key.starts_with("Seed for") || key.starts_with("Thread affinity") || key.starts_with("User comment") ||
         key == "CPU frequency";
}

std::vector<Difference> differences(const log::Entries& before, const log::Entries& after, bool are_variables) {
  const auto old_values = by_key(before);
  const auto new_values = by_key(after);
  std::vector<Difference> found;
  std::set<std::string_view> seen;
  for (const log::Entries* entries : {&before, &after}) {
    for (const log::Entry& entry : *entries) {
      if (!seen.insert(entry.key).second || (are_variables ? is_incidental_variable : is_incidental)(entry.key)) {
        continue;
      }
      Difference difference{(are_variables ? "$" : "") + entry.key, value_in(old_values, entry.key),
                            value_in(new_values, entry.key)};
      if (difference.before != difference.after) {
        found.push_back(std::move(difference));
      }
    }
  }
  return found;
}

std::vector<Difference> system_differences(const Run& before, const Run& after) {
  const Log& old_log = before.logs.front();
  const Log& new_log = after.logs.front();
  std::vector<Difference> found = differences(old_log.prologue, new_log.prologue);
  std::erase_if(found, [](const Difference& difference) { return difference.key == "Host name"; });
  if (Difference hosts{"Hosts", hosts_of(before), hosts_of(after)}; hosts.before != hosts.after) {
    found.insert(found.begin(), std::move(hosts));
  }
  std::ranges::move(differences(old_log.environment, new_log.environment, true), std::back_inserter(found));
  if (auto line = source_difference(old_log.source, new_log.source)) {
    found.insert(found.begin(), std::move(*line));
  }
  return found;
}

std::string differences_text(const std::vector<Difference>& differences) {
  // Logs of different releases or backends have dozens of keys of their own, which would bury the rest.
  constexpr std::ptrdiff_t kMostOneSided = 8;
  const auto is_one_sided = [](const Difference& difference) { return !difference.before || !difference.after; };
  const bool only_names_those = std::ranges::count_if(differences, is_one_sided) > kMostOneSided;
  std::array<std::vector<std::string>, 2> named;
  std::string text;
  for (const Difference& difference : differences) {
    if (only_names_those && is_one_sided(difference)) {
      named[difference.before ? 0 : 1].push_back(printable(difference.key));
      continue;
    }
    const std::string before = shown(difference.before, difference.after);
    const std::string after = shown(difference.after, difference.before);
    const bool fits_a_line = difference.key.size() + before.size() + after.size() <= kWidestValue;
    text += fmt::format("  {}:{}{}{}-> {}\n", printable(difference.key), fits_a_line ? " " : "\n       ", before,
                        fits_a_line ? " " : "\n    ", after);
  }
  return text + key_list("Only before:", named[0]) + key_list("Only after:", named[1]);
}

}  // namespace parlance::results
