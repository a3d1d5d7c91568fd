#include "tools/results/log_texts.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "runtime/log/layout.h"
#include "runtime/log/lines.h"
#include "tools/results/log_files.h"
#include "tools/results/merged_log.h"
#include "tools/results/processor_set.h"

namespace parlance::results {
namespace {

struct Start {
  std::size_t offset = 0;
  bool is_merged = false;
};

/// Where the log with the banner at `offset` starts. Its separator may follow a torn line of the log before it.
std::size_t start_of_log(std::string_view text, std::size_t offset) {
  std::string_view before = text.substr(0, offset);
  if (before.ends_with("=\n")) {
    const std::size_t rule = before.find_last_not_of("=\r", before.size() - 2);
    if (rule != std::string_view::npos && before.substr(0, rule + 1).ends_with("# ")) {
      before = before.substr(0, rule - 1);
    }
  }
  if (!before.ends_with('\n') || !before.substr(0, before.size() - 1).ends_with(log::kSeparator)) {
    return before.size();
  }
  const std::size_t start = before.size() - log::kSeparator.size() - 1;
  return before.find_first_not_of('#') >= start ? 0 : start;
}

std::vector<Start> find_starts(std::string_view text) {
  constexpr std::string_view kEnd = "coNCePTuaL log file\n";
  std::vector<Start> starts;
  for (std::size_t at = text.find(kEnd); at != std::string_view::npos; at = text.find(kEnd, at + kEnd.size())) {
    const std::size_t line_start = text.rfind('\n', at) + 1;
    const std::string_view line = text.substr(line_start, at + kEnd.size() - 1 - line_start);
    if (line == log::kBanner || line == kMergedBanner) {
      starts.push_back({start_of_log(text, line_start), line == kMergedBanner});
    }
  }
  return starts;
}

std::size_t count_lines(std::string_view text) { return static_cast<std::size_t>(std::ranges::count(text, '\n')); }

}  // namespace

std::string LogText::place(std::size_t line) const {
  const std::size_t index = std::max<std::size_t>(line, 1) - 1;
  const std::size_t offset = !is_merged() ? index : merged_lines[std::min(index, merged_lines.size() - 1)];
  return fmt::format("{}, line {}", file, first_line + offset);
}

void LogText::report(const Faults& faults, const Warn& warn) const {
  for (const Faults::Fault& fault : faults.listed()) {
    warn(place(fault.line) + ": " + fault.text);
  }
  if (faults.unlisted() != 0) {
    warn(fmt::format("{}: further damaged lines, also left out: {}", file, faults.unlisted()));
  }
}

void for_each_log(std::string_view text, const std::string& file, const Warn& warn,
                  const std::function<void(const LogText&)>& visit) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  const std::vector<Start> starts = find_starts(text);
  const std::string_view preamble = text.substr(0, starts.empty() ? text.size() : starts.front().offset);
  if (!log::trim(preamble).empty()) {
    warn(file + ", line 1: the text before the log is left out");
  }
  LogText log{.file = file, .first_line = 1 + count_lines(preamble), .is_concatenated = starts.size() > 1};
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const bool is_last = i + 1 == starts.size();
    log.text = text.substr(starts[i].offset, (is_last ? text.size() : starts[i + 1].offset) - starts[i].offset);
    log.text.remove_suffix(log.text.ends_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
    starts[i].is_merged ? unmerge(log, warn, visit) : visit(log);
    log.first_line += is_last ? 0 : count_lines(log.text);
  }
}

std::string banner_rule(std::string_view banner) { return "# " + std::string(banner.size() - 2, '='); }

std::optional<Int> processor_on(std::string_view line) {
  for (const std::string_view key : {"# Rank (0<=P<tasks):", "# Processor (0<=P<tasks):"}) {
    if (line.starts_with(key)) {
      return processor_number(log::trim(line.substr(key.size())));
    }
  }
  return std::nullopt;
}

}  // namespace parlance::results
